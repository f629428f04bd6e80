from fruitfly.connectome.queries import Index
from tests.connectome.test_import import DN


def test_search_and_partners(tiny):
    index = Index(tiny)
    assert [cell.body for cell in index.search(" dna02 ").cells] == [DN]
    assert [cell.type for cell in index.search("14").cells] == ["LC10a"]
    assert index.search("LC10b").model_dump() == {
        "selected": 0,
        "groups": [],
        "total": 0,
        "cells": [],
        "near": ["LC10a", "L1"],
    }
    neuron = index.describe(index.search("mi1").cells[0].index)
    assert [(cell.body, cell.synapses) for cell in neuron.upstream] == [(3, -7), (10, -5)]
    assert [(cell.body, cell.synapses) for cell in neuron.downstream] == [(13, 6), (DN, 3)]
    assert sorted(tiny.cells.body[index.select("OL_INTRINSIC", "L")]) == [10, 11]
