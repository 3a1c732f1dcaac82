"""The works that a methods paragraph may cite."""

from typing import NamedTuple


class Citation(NamedTuple):
    short: str  # as it stands in the text
    full: str


SALIENCE_RANK = Citation(
    "Teneva and Cheng, 2017",
    "Teneva, N., and Cheng, W. (2017). Salience Rank: Efficient keyphrase extraction with topic modeling. "
    "Proceedings of ACL, 530–535.",
)
TPR = Citation(
    "Liu et al., 2010",
    "Liu, Z., Huang, W., Zheng, Y., and Sun, M. (2010). Automatic keyphrase extraction via topic "
    "decomposition. Proceedings of EMNLP, 366–376.",
)
STPR = Citation(
    "Sterckx et al., 2015",
    "Sterckx, L., Demeester, T., Deleu, J., and Develder, C. (2015). Topical word importance for fast "
    "keyphrase extraction. Companion Proceedings of WWW, 121–122.",
)
SEAFARER = Citation(
    "Zhang et al., 2013",
    "Zhang, W., Feng, W., and Wang, J. (2013). Integrating semantic relatedness and words' intrinsic "
    "features for keyword extraction. Proceedings of IJCAI, 2225–2231.",
)
TEXTRANK = Citation(
    "Mihalcea and Tarau, 2004",
    "Mihalcea, R., and Tarau, P. (2004). TextRank: Bringing order into texts. Proceedings of EMNLP, 404–411.",
)
POSITIONRANK = Citation(
    "Florescu and Caragea, 2017",
    "Florescu, C., and Caragea, C. (2017). PositionRank: An unsupervised approach to keyphrase extraction "
    "from scholarly documents. Proceedings of ACL, 1105–1115.",
)
MULTIPARTITERANK = Citation(
    "Boudin, 2018",
    "Boudin, F. (2018). Unsupervised keyphrase extraction with multipartite graphs. Proceedings of NAACL, "
    "667–672.",
)
LIGHTGBM = Citation(
    "Ke et al., 2017",
    "Ke, G., et al. (2017). LightGBM: A highly efficient gradient boosting decision tree. Advances in "
    "Neural Information Processing Systems, 30.",
)
LDA = Citation(
    "Blei et al., 2003",
    "Blei, D. M., Ng, A. Y., and Jordan, M. I. (2003). Latent Dirichlet allocation. Journal of Machine "
    "Learning Research, 3, 993–1022.",
)
DATASETS = {
    "TALN Archives": Citation(
        "Boudin, 2013",
        "Boudin, F. (2013). TALN Archives : une archive numérique francophone des articles de recherche en "
        "Traitement Automatique de la Langue. Actes de TALN.",
    ),
    "Inspec": Citation(
        "Hulth, 2003",
        "Hulth, A. (2003). Improved automatic keyword extraction given more linguistic knowledge. "
        "Proceedings of EMNLP, 216–223.",
    ),
    "KPCrowd": Citation(
        "Marujo et al., 2012",
        "Marujo, L., Gershman, A., Carbonell, J., Frederking, R., and Neto, J. P. (2012). Supervised topical "
        "key phrase extraction of news stories using crowdsourcing, light filtering and co-reference "
        "normalization. Proceedings of LREC.",
    ),
    "SemEval-2010": Citation(
        "Kim et al., 2010",
        "Kim, S. N., Medelyan, O., Kan, M.-Y., and Baldwin, T. (2010). SemEval-2010 Task 5: Automatic "
        "keyphrase extraction from scientific articles. Proceedings of SemEval, 21–26.",
    ),
    "CiteULike": Citation(
        "Medelyan et al., 2009",
        "Medelyan, O., Frank, E., and Witten, I. H. (2009). Human-competitive tagging using automatic "
        "keyphrase extraction. Proceedings of EMNLP, 1318–1327.",
    ),
    "DUC-2001": Citation(
        "Wan and Xiao, 2008",
        "Wan, X., and Xiao, J. (2008). Single document keyphrase extraction using neighborhood knowledge. "
        "Proceedings of AAAI, 855–860.",
    ),
}
# What each model that comes with keyx was trained on.
PRESET_DATA = {
    "inspec": ("Inspec",),
    "abstracts": ("Inspec",),
    "news": ("KPCrowd",),
    "general": ("authors' keywords of 31 fields", "SemEval-2010", "CiteULike", "DUC-2001", "Inspec"),
    "multilingual": ("TALN Archives", "DUC-2001", "KPCrowd", "SemEval-2010", "authors' keywords in English"),
}
