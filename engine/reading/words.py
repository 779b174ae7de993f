"""The words by which headings and column names say what they are, in English and Korean."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from .. import labels
from ..metrics import METRICS

Role = Literal["actual", "predicted"]


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ACTUAL = _words(
    "actual actuals act true truth gt groundtruth ytrue observed obs observation reference ref "
    "gold real expected 실제 정답 참값 관측 참조"
)
# Names that the truth often has, but that a feature can have too. Earlier is likelier.
MAYBE_ACTUAL = (
    _words("target targets y outcome 타깃 타겟"),
    _words("label labels class 라벨 레이블 클래스"),
    _words("diagnosis disease response 진단"),
)
PREDICTED = _words(
    "predicted prediction predictions predict pred preds ypred yhat hat classified classification "
    "estimate estimated fitted output guess forecast assigned mapped 예측 판정 분류"
)
PROBABILITY = _words(
    "prob probs proba probas probability probabilities p pr phat yprob posterior 확률"
)
SCORE = PROBABILITY | _words(
    "score scores scored yscore confidence conf logit logits decision distribution 점수 신뢰도"
)
FILLER = _words(
    "y class classes label labels value values ground standard data condition as of the name "
    "positive pos test val valid function category target outcome idx id result 값 결과 라벨 클래스"
)
COUNT = _words("count counts cnt n freq frequency 빈도 개수 건수")
WEIGHT = _words("weight weights wt 가중치")
ELLIPSES = _words(".. ... … ⋮ ⋯")  # where a printout leaves out rows or columns
MODEL = _words("model classifier algorithm learner estimator 모델")
TOTAL = _words("total totals sum sums subtotal margin support overall 합계 총계 계 합 전체")
RATE = _words(
    "accuracy error errors rate percent correct precision recall sensitivity specificity kappa "
    "mean average avg commission omission n ua pa 정확도 정밀도 재현율 민감도 특이도"
) | {key for key in METRICS if key.isalnum()}

_KOREAN = "|".join(
    sorted(
        {w for w in ACTUAL.union(PREDICTED, SCORE, FILLER) if not w.isascii()},
        key=len,
        reverse=True,
    )
)
_TOKEN = re.compile(rf"{_KOREAN}|\d+|(?:(?!{_KOREAN})[^\W\d_])+")
_AXIS = "|".join(sorted(ACTUAL | PREDICTED, key=len, reverse=True))
_KIND = r"(?:[ _]?(?:class|label|값))?"
_GAP = r"(?:[\s_.:=(]+(?=-\d)|[\s_.:=(-]+|(?=\d))"  # the minus of "Actual -1" is the label's
_PREFIX = re.compile(rf"(?:y_|ground[ _])?({_AXIS}){_KIND}{_GAP}(.+?)\)?", re.I)
_SIZE = re.compile(r"(?<=[^\s,])(?:,?\s+|,?\s*[(\[])n ?= ?\d[\d,. ]*[)\]]?$", re.I)
_SUFFIX = re.compile(rf"(.+?)[\s_(]+({_AXIS})\)?", re.I)


@lru_cache(maxsize=4096)
def tokens(name: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:200]))
    return tuple(_TOKEN.findall(spaced.casefold()))


def mentions(name: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(tokens(name))


def is_just(name: str, words: frozenset[str], also: frozenset[str] = frozenset()) -> bool:
    """Whether a name is one of the words and otherwise only filler, as y_true is."""
    return mentions(name, words) and all(
        t in words or t in FILLER or t in also for t in tokens(name)
    )


def names_a_role(name: str) -> bool:
    return is_just(name, ACTUAL.union(PREDICTED, SCORE, *MAYBE_ACTUAL))


def name_both_sides(names: Sequence[str]) -> bool:
    """Whether one name is of a model's output, and another may be of the truth."""
    others = [name for name in names if not mentions(name, PREDICTED | SCORE)]
    truth = ACTUAL.union(*MAYBE_ACTUAL)
    return len(others) < len(names) and any(mentions(name, truth) for name in others)


def axis_role(title: str) -> Role | None:
    """What a heading says that its axis is."""
    if is_just(title, PREDICTED):
        return "predicted"
    return "actual" if is_just(title, ACTUAL | MAYBE_ACTUAL[0] | {"disease"}) else None


def without_role(label: str) -> tuple[str, Role | None]:
    """ "Actual cat" and "cat (pred)" as the class and the role."""
    if found := _PREFIX.fullmatch(label):
        return found[2], axis_role(found[1])
    if found := _SUFFIX.fullmatch(label):
        return found[1], axis_role(found[2])
    return label, None


def plain_label(label: str) -> str:
    """Without R's brackets, as in [1,] and [,1], a closing colon, or a size such as (n = 40)."""
    label = _SIZE.sub("", label)
    return labels.spelling(re.sub(r"^\[,?(\d+),?\]$", r"\1", label).removesuffix(":"))


def class_key(label: str) -> str:
    return labels.key(without_role(plain_label(label))[0])


def other_role(role: Role) -> Role:
    return "predicted" if role == "actual" else "actual"
