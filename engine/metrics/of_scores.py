"""Metrics that need scores. Each is computed from a Ranking, and Hand-Till from ClassAreas."""

from .record import Metric

ONE_CLASS = "it needs cases of {c} and cases of another class"
NOT_PROBABILITIES = "the scores are not probabilities between 0 and 1"

SCORE_METRICS = (
    Metric(
        key="auc",
        name="AUC",
        compute=lambda r: r.auc,
        formula="(wins + ties / 2) / (positives × negatives)",
        terms={
            "wins": lambda r: r.areas.wins,
            "ties": lambda r: r.areas.ties,
            "positives": lambda r: r.sizes[0],
            "negatives": lambda r: r.sizes[1],
        },
        aliases=("AUROC", "area under the ROC curve", "c-statistic", "concordance"),
        sentence=(
            "A random case of {c} outscores a random other case {percent} of the time. "
            "Guessing gives 0.5."
        ),
        meaning="The chance that a positive outscores a negative. Guessing gives 0.5.",
        misleads="It averages over thresholds that nobody would use, and ignores prevalence.",
        undefined=ONE_CLASS,
        interval="own",
    ),
    Metric(
        key="average_precision",
        name="Average precision",
        compute=lambda r: r.average_precision,
        formula="precisions / positives",
        terms={
            "precisions": lambda r: r.areas.precisions,
            "positives": lambda r: r.sizes[0],
        },
        aliases=("AP", "AUPRC", "area under the precision-recall curve"),
        sentence=(
            "Set the threshold at each of the {positives} cases of {c} in turn, and precision "
            "averages {value}."
        ),
        meaning="The area under the precision-recall curve, by steps.",
        misleads="Guessing gives the prevalence, not 0.5, so it differs between populations.",
        undefined="no case is actually {c}",
        interval="own",
    ),
    Metric(
        key="brier",
        name="Brier score",
        compute=lambda r: r.losses.squares / r.total,
        formula="squares / n",
        terms={"squares": lambda r: r.losses.squares, "n": lambda r: r.total},
        aliases=("mean squared error of the probabilities",),
        sentence="The squared gap between the probability of {c} and the truth averages {value}.",
        meaning="The mean squared error of the probabilities. Lower is better.",
        misleads="For a rare class, always saying 0 already scores well.",
        undefined=NOT_PROBABILITIES,
        better=-1,
        interval="none",
    ),
    Metric(
        key="log_loss",
        name="Log loss",
        compute=lambda r: r.losses.surprise / r.total,
        formula="surprise / n",
        terms={"surprise": lambda r: r.losses.surprise, "n": lambda r: r.total},
        aliases=("cross-entropy", "negative log-likelihood"),
        sentence="The surprise, −ln of the probability given to what happened, averages {value}.",
        meaning="The mean of −ln(probability of what happened), which is clipped at 2⁻⁵².",
        misleads="One confident mistake can outweigh everything else.",
        undefined=NOT_PROBABILITIES,
        better=-1,
        interval="none",
    ),
    Metric(
        key="auc_hand_till",
        name="Hand-Till AUC",
        compute=lambda a: a.hand_till,
        formula="areas / pairs",
        terms={"areas": lambda a: a.hand_till * a.pairs, "pairs": lambda a: a.pairs},
        aliases=("one-vs-one AUC", "M measure"),
        sentence="Over {pairs:pair|pairs} of classes, the AUC within a pair averages {value}.",
        meaning="The mean AUC over all pairs of classes. Class sizes play no part.",
        misleads="Many easy pairs can hide one pair that cannot be told apart.",
        undefined="it needs a score for each class and cases of two classes",
        interval="own",
    ),
)
