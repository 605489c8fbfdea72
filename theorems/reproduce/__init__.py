"""`sgd-verify reproduce`: the paper's figures and tables, from the experiments of its claims."""
