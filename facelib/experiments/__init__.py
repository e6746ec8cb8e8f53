"""Each source's experiments, and the ledger that collects their claims.

A source's package has ``protocols``, which run its models, and ``verdicts``, which judge it.
"""
