<template task="arabic-clitics">
  <ctxpre value="w:0"/>
  <ctxpre value="affixes:0"/>
  <ctxpre value="ends:0"/>
  <ctxpre value="cuts:0"/>
  <ctxpre value="classes:0"/>
  <ctxpre value="lead:0"/>
</template>
