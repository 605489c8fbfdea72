"""Lemma A.5."""

from verify import Claim, Erratum

claim = Claim(
    "lem-A.5",
    "Under H1, the tail's mass between u and u + 1 is equivalent to alpha H(u)/u.",
    title="Lemma A.5",
    section="convergence",
    formula=r"H(u)-H(u+1)\sim\alpha H(u)/u",
    erratum=Erratum(
        kind="gap",
        summary="Unit increments of the tail need an eventually monotone density",
        printed=r"H(u)-H(u+1)\sim\alpha H(u)/u",
        corrected=r"-H' \text{ eventually monotone} \implies H(u)-H(u+1)\sim\alpha H(u)/u",
        reach="The proof drops the factor 1 + o(1) of equation 34. The lemma serves only "
        "Lemma A.2(i), which is true without it.",
    ),
)
