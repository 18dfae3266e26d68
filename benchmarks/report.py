from statistics import quantiles


def report(
    what: str, value: float, unit: str, most: float | None = None, least: float | None = None
) -> None:
    verdict = ""
    if most is not None:
        verdict = f"{'met' if value <= most else 'MISSED'}: at most {most:g}"
    if least is not None:
        verdict = f"{'met' if value >= least else 'MISSED'}: at least {least:g}"
    print(f"  {what:<58}{value:>10.3f} {unit:<4}{verdict}", flush=True)


def p95(values: list[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
