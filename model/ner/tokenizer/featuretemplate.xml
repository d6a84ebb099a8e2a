<template task="arabic-clitics">
  <ctxpre value="w:-1"/>
  <ctxpre value="w:0"/>
  <ctxpre value="w:1"/>
  <ctxpre value="affixes:0"/>
  <ctxpre value="ends:0"/>
  <ctxpre value="cuts:0"/>
  <ctxpre value="classes:0"/>
  <ctxpre value="lead:-1"/>
  <ctxpre value="lead:0"/>
  <ctxpre value="lead:1"/>
</template>
