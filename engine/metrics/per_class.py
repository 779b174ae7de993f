"""Metrics of one class against the rest."""

from typing import Any

from .record import Metric
from .tally import ratio

NO_CASES = "no case is actually {c}"
NO_OTHERS = "every case is actually {c}"
NEVER_SEEN = "{c} is neither an actual nor a predicted class"
SHIFTS = "It changes with prevalence, so it does not carry over to another population."


def _count(key: str, name: str, cells: tuple[str, ...], **words: Any) -> Metric:
    return Metric(
        key=key,
        name=name,
        compute=lambda t: t.total(cells),
        formula=" + ".join(cells),
        above=cells,
        kind="count",
        interval="none",
        **words,
    )


def _proportion(key: str, name: str, part: str, whole: tuple[str, ...], **words: Any) -> Metric:
    return Metric(
        key=key,
        name=name,
        compute=lambda t: ratio(t.total((part,)), t.total(whole)),
        formula=f"{part} / ({' + '.join(whole)})",
        terms={"whole": lambda t: t.total(whole)},
        above=(part,),
        below=whole,
        interval="proportion",
        **words,
    )


PRECISION = _proportion(
    "precision",
    "Precision",
    "TP",
    ("TP", "FP"),
    aliases=("PPV", "positive predictive value", "user's accuracy"),
    sentence="Of the {whole:case|cases} predicted {c}, {TP:was|were}.",
    meaning="The share of positive predictions that are right.",
    misleads=SHIFTS,
    undefined="no case was predicted {c}",
)
RECALL = _proportion(
    "recall",
    "Recall",
    "TP",
    ("TP", "FN"),
    aliases=("sensitivity", "TPR", "true positive rate", "hit rate", "producer's accuracy"),
    sentence="Of the {whole:case that is|cases that are} {c}, {TP:was|were} found.",
    meaning="The share of actual positives that are found.",
    misleads="Calling everything positive scores 1. Read it with specificity or precision.",
    undefined=NO_CASES,
)
SPECIFICITY = _proportion(
    "specificity",
    "Specificity",
    "TN",
    ("TN", "FP"),
    aliases=("TNR", "true negative rate", "selectivity"),
    sentence="Of the {whole:case that is|cases that are} not {c}, {TN:was|were} cleared.",
    meaning="The share of actual negatives that are cleared.",
    misleads="With a rare class or many classes it is near 1 even when most alarms are false.",
    undefined=NO_OTHERS,
)
FPR = _proportion(
    "fpr",
    "FPR",
    "FP",
    ("FP", "TN"),
    aliases=("false positive rate", "fall-out", "1 − specificity", "type I error rate"),
    sentence="Of the {whole:case|cases} of another class, {FP:was|were} predicted {c}.",
    meaning="The share of actual negatives that raise an alarm.",
    misleads="A small rate of a large group can still outnumber the true positives.",
    undefined=NO_OTHERS,
    better=-1,
)
FNR = _proportion(
    "fnr",
    "FNR",
    "FN",
    ("FN", "TP"),
    aliases=("false negative rate", "miss rate", "omission error", "type II error rate"),
    sentence="Of the {whole:case that is|cases that are} {c}, {FN:was|were} missed.",
    meaning="The share of actual positives that are missed.",
    misleads="Calling everything positive scores 0. Read it with the false positive rate.",
    undefined=NO_CASES,
    better=-1,
)

CLASS_METRICS = (
    _count(
        "tp",
        "TP",
        ("TP",),
        aliases=("true positives", "hits"),
        sentence="{TP:case was|cases were} rightly predicted {c}.",
        meaning="Cases of the class that were predicted as the class.",
    ),
    _count(
        "fp",
        "FP",
        ("FP",),
        aliases=("false positives", "false alarms", "type I errors"),
        sentence="{FP:case was|cases were} wrongly predicted {c}.",
        meaning="Cases of other classes that were predicted as the class.",
        better=-1,
    ),
    _count(
        "fn",
        "FN",
        ("FN",),
        aliases=("false negatives", "misses", "type II errors"),
        sentence="Among the cases of {c}, {FN:was|were} predicted otherwise.",
        meaning="Cases of the class that were predicted as another.",
        better=-1,
    ),
    _count(
        "tn",
        "TN",
        ("TN",),
        aliases=("true negatives", "correct rejections"),
        sentence="{TN:case was|cases were} rightly not predicted {c}.",
        meaning="Cases of other classes that were not predicted as the class.",
    ),
    _count(
        "support",
        "Support",
        ("TP", "FN"),
        aliases=("class size",),
        sentence="{value:case is|cases are} actually {c}.",
        meaning="The number of actual cases of the class.",
        better=0,
    ),
    PRECISION,
    RECALL,
    SPECIFICITY,
    _proportion(
        "npv",
        "NPV",
        "TN",
        ("TN", "FN"),
        aliases=("negative predictive value",),
        sentence="Of the {whole:case|cases} not predicted {c}, {TN:was|were} indeed not.",
        meaning="The share of negative predictions that are right.",
        misleads="For a rare class it is near 1 whatever the test does. " + SHIFTS,
        undefined="every case was predicted {c}",
    ),
    FPR,
    FNR,
    Metric(
        key="f1",
        name="F1",
        compute=lambda t: ratio(2 * t.tp, 2 * t.tp + t.fp + t.fn),
        formula="2 × TP / (2 × TP + FP + FN)",
        above=("TP",),
        below=("TP", "FP", "FN"),
        aliases=("F-score", "F-measure", "Dice coefficient"),
        sentence=(
            "For {c}, it weighs {TP:hit|hits} against {FP:false alarm|false alarms} and "
            "{FN:miss|misses}."
        ),
        meaning="The harmonic mean of precision and recall.",
        misleads="It ignores true negatives, so it changes with the choice of the positive class.",
        undefined=NEVER_SEEN,
    ),
    Metric(
        key="fbeta",
        name="F-beta",
        compute=lambda t: ratio(
            (1 + t.beta**2) * t.tp, (1 + t.beta**2) * t.tp + t.beta**2 * t.fn + t.fp
        ),
        formula="(1 + β²) × TP / ((1 + β²) × TP + β² × FN + FP)",
        above=("TP",),
        below=("TP", "FP", "FN"),
        aliases=("F2", "F0.5"),
        sentence="As F1 for {c}, but recall counts {β} times as much as precision.",
        meaning="A harmonic mean in which recall counts β times as much as precision.",
        misleads="Values for different β cannot be compared.",
        undefined=NEVER_SEEN,
    ),
    _proportion(
        "jaccard",
        "Jaccard",
        "TP",
        ("TP", "FP", "FN"),
        aliases=("IoU", "intersection over union", "threat score", "critical success index"),
        sentence="Of the {whole:case|cases} with {c} as actual or predicted, {TP:has|have} both.",
        meaning="The overlap of the actual and the predicted positives.",
        misleads="It ranks models exactly as F1 does, with lower numbers.",
        undefined=NEVER_SEEN,
    ),
    Metric(
        key="youden",
        name="Youden's J",
        compute=lambda t: RECALL.compute(t) + SPECIFICITY.compute(t) - 1,
        formula="TP / (TP + FN) + TN / (TN + FP) − 1",
        above=("TP", "TN"),
        below=("TP", "FN", "FP", "TN"),
        aliases=("informedness", "true skill statistic"),
        sentence="The share of {c} that was found exceeds the false alarm rate by {value}.",
        meaning="Sensitivity plus specificity minus 1: the height above the ROC chance line.",
        misleads="It weighs both error rates alike, whatever the errors cost.",
        undefined="either no case or every case is actually {c}",
    ),
    Metric(
        key="lr_positive",
        name="LR+",
        compute=lambda t: ratio(RECALL.compute(t), FPR.compute(t)),
        formula="(TP / (TP + FN)) / (FP / (FP + TN))",
        above=("TP", "FN"),
        below=("FP", "TN"),
        aliases=("positive likelihood ratio",),
        sentence="A prediction of {c} multiplies the odds of {c} by {value}.",
        meaning="How much a positive result raises the odds of the class.",
        misleads="With few false positives it swings widely.",
        undefined="there is no false positive to divide by, or no case of {c}",
        kind="ratio",
        interval="log",
        log_variance=lambda t: 1 / t.tp - 1 / (t.tp + t.fn) + 1 / t.fp - 1 / (t.fp + t.tn),
    ),
    Metric(
        key="lr_negative",
        name="LR−",
        compute=lambda t: ratio(FNR.compute(t), SPECIFICITY.compute(t)),
        formula="(FN / (TP + FN)) / (TN / (FP + TN))",
        above=("TP", "FN"),
        below=("FP", "TN"),
        aliases=("negative likelihood ratio",),
        sentence="Any other prediction multiplies the odds of {c} by {value}.",
        meaning="How much a negative result lowers the odds of the class.",
        misleads="With few false negatives it swings widely. Lower is better.",
        undefined="there is no true negative to divide by, or no case of {c}",
        kind="ratio",
        better=-1,
        interval="log",
        log_variance=lambda t: 1 / t.fn - 1 / (t.tp + t.fn) + 1 / t.tn - 1 / (t.fp + t.tn),
    ),
    Metric(
        key="dor",
        name="Odds ratio",
        compute=lambda t: ratio(t.tp * t.tn, t.fp * t.fn),
        formula="(TP × TN) / (FP × FN)",
        above=("TP", "TN"),
        below=("FP", "FN"),
        aliases=("DOR", "diagnostic odds ratio"),
        sentence="The odds of being predicted {c} are {value} times as high for actual {c}.",
        meaning="The odds of a positive result among positives, over those among negatives.",
        misleads="A very sensitive and a very specific test can have the same odds ratio.",
        undefined="there is no false positive or no false negative to divide by",
        kind="ratio",
        interval="log",
        log_variance=lambda t: 1 / t.tp + 1 / t.fn + 1 / t.fp + 1 / t.tn,
    ),
)
