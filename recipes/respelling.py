"""Respelling tagged Vietnamese as people type it in a hurry. The words and their tags stay what they were.

A label is a legacy tag, which may be followed by a space and a universal one.
"""

import random

from jvntagger.vietnamese.spelling import without_marks

# Each word or syllable, and what people type for it. Commoner spellings are listed more often.
SHORT_FORMS = {
    full: shorts.split(",")
    for full, shorts in (
        entry.split("=")
        for entry in """
        không=k,k,k,ko,ko,ko,kh,hok,khg,kg,hong,hông,khum,hem,kô được=đc,đc,đc,dc,dc,dk,đk,duoc với=vs,vs,zới,v
        gì=j,j,ji,zì rồi=r,r,rùi,ròi,roài vậy=v,z,zậy,vậy,dzậy người=ng,ngừi,ngta mình=mk,mik,m,mh,mìh tôi=t,tui,toy
        bạn=b,bn anh=a em=e chị=c,cj cũng=cx,cũg,cug nhưng=nhg,nhưg,nma những=nhữg,nhg biết=bik,bít,bt,bjt
        quá=wá,qá,wa qua=wa,qa thích=thik,thix,thít yêu=iu nhiều=nhìu,nhiu lắm=lém,lm làm=lm thôi=thui,thoy
        luôn=lun,lunn muốn=mún buồn=bùn chưa=ch,chx đang=đg,đag trong=trg,trog trước=trc nước=nc giờ=h,g phải=fải,pải,p
        này=nè,nài,ni vẫn=vx,vẩn đi=ik vui=zui về=zề,dìa vào=vô,zô hôm=hum tốt=tốtt sao=s như=nh thì=thỳ,thi
        của=of,cụa vợ=vk chồng=ck nhé=nha,nhe,nhen,nhá ngày=ngay xinh=xik rất=rat mới=ms nói=ns đến=đén hết=hít
        sản_phẩm=sp điện_thoại=đt,dt,đthoại bình_thường=bt,bth,bthg nhân_viên=nv khách_hàng=kh,KH học_sinh=hs
        sinh_viên=sv giáo_viên=gv công_ty=cty,ct thành_phố=tp bệnh_viện=bv bác_sĩ=bs gia_đình=gđ,gd thời_gian=tg,tgian
        sử_dụng=sd,sdung chất_lượng=cl,clg như_thế_nào=ntn bao_nhiêu=bn,bnhiu bây_giờ=bh,bjo bao_giờ=bh,bgio
        cảm_ơn=cmon,tks,thanks cám_ơn=tks,thank tin_nhắn=tn,sms trả_lời=tl,rep liên_hệ=lh người_ta=ngta,nta
        nói_chuyện=nc,nch hôm_nay=hnay,hn hôm_qua=hqua việt_nam=vn,VN hà_nội=hn,HN sài_gòn=sg,SG đại_học=đh
        tài_khoản=tk ngân_hàng=nh vấn_đề=vđ,vde xin_lỗi=xl,sr công_việc=cv khuyến_mãi=km bảo_hành=bh
        """.split()
    )
}
# What may stand in the place of a word with one of these tags, with the tag that it has there.
LOAN_WORDS = {
    "N": (
        "Nb",
        """shop app game laptop wifi camera clip video link web file email size sale deal voucher combo menu team fan
        idol shipper feedback review comment page group account tour resort view deadline style model loa_bluetooth
        smartphone tablet chip ram card code server blog livestream story trend show
        album logo hotline box test""".split(),
    ),
    "V": (
        "V",
        "ship check order review like share post inbox chat update book test search down up load call fix".split(),
    ),
    "A": ("A", "ok oke okie ok good cute hot xịn lag pro chill fake nice fail".split()),
}
UNITS = ("k", "k", "k", "tr", "tr", "tr5", "đ", "củ", "xị", "p", "h", "kg", "gb", "m")
PARTICLES = "ạ ạ nha nhé nhé nhá nhen nè á đó luôn nhỉ hả à ha nghen".split()
SMILES = [
    ":)",
    ":))",
    ":)))",
    "=))",
    ":(",
    ":((",
    ":D",
    "^^",
    "<3",
    "😂",
    "😍",
    "👍",
    "❤️",
    "😭",
    "!!!",
    "..",
    "....",
]

SHORTENED, BORROWED, SUMS, ENDINGS = 0.6, 0.04, 0.3, 0.3
STRAY_CAPITALS, DROPPED_MARKS, DROPPED_COMMAS, STRETCHED = 0.04, 0.04, 0.5, 0.01


Tagged = tuple[list[str], list[str]]


def unmarked(words: list[str], tags: list[str], rng: random.Random) -> Tagged:
    """Strip every mark. Such text is often in lower case too."""
    case = rng.choice([str, str, str.lower])
    return [case(without_marks(word)) for word in words], tags


def as_chat(words: list[str], tags: list[str], rng: random.Random) -> Tagged:
    """Shorten words, lose capitals and punctuation, and put in loan words, sums and particles."""
    case = rng.choice([str, str.lower, str.lower])
    pairs = [
        _hurried(case(word), tag, rng)
        for word, tag in zip(words, tags, strict=True)
        if word != "," or rng.random() > DROPPED_COMMAS
    ]
    if len(pairs) > 1 and pairs[-1][0] == "." and rng.random() < 0.7:
        pairs.pop()
        pairs += [(rng.choice(PARTICLES), "T")] * (rng.random() < ENDINGS)
        pairs += [(rng.choice(SMILES), "Mrk")] * (rng.random() < ENDINGS)
    return ([word for word, _ in pairs], [tag for _, tag in pairs]) if pairs else (words, tags)


def _hurried(word: str, label: str, rng: random.Random) -> tuple[str, str]:
    tag = label.partition(" ")[0]
    if tag in LOAN_WORDS and rng.random() < BORROWED:
        return rng.choice(LOAN_WORDS[tag][1]), LOAN_WORDS[tag][0]
    if tag == "M" and word[0].isdigit() and rng.random() < SUMS:
        return f"{rng.randint(1, rng.choice([9, 99, 999]))}{rng.choice(UNITS)}", label
    if word.lower() in SHORT_FORMS or tag != "Np":
        parts = [word] if word.lower() in SHORT_FORMS else word.split("_")
        word = "_".join(
            rng.choice(SHORT_FORMS[part.lower()])
            if part.lower() in SHORT_FORMS and rng.random() < SHORTENED / len(parts) ** 2
            else part
            for part in parts
        )
    chance = rng.random()
    if chance < STRAY_CAPITALS:
        return word[0].upper() + word[1:], label
    if chance < STRAY_CAPITALS + DROPPED_MARKS:
        return without_marks(word), label
    if chance < STRAY_CAPITALS + DROPPED_MARKS + STRETCHED and word.isalpha():
        return word + word[-1] * rng.randint(1, 3), label
    return word, label
