import numpy as np
import pytest

from theorems.explore import load_samples

VALUES = [0.5, -1234.25, 3.0]


def load(tmp_path, content, **options):
    path = tmp_path / "noise.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_samples(path, **options).tolist()


@pytest.mark.parametrize(
    "content",
    [
        "0.5\n-1234.25\n3",
        "\ufeffnoise\r\n0.5\r\n\r\n-1234.25\r\n3\r\n\r\n",
        "noise\r0.5\r-1234.25\r3\r",
        "noise\n0.5\n-1234.25\n3\n".encode("utf-16"),
        "bruit mesuré\n0.5\n-1234.25\n3\n".encode("cp1252"),
        "Run 7, lr 0.01\n\nnoise\n0.5\n-1234.25\n3\n",
        "# saved by NumPy\n5.0e-01\n# a remark\n-1.23425E+03\n+3.0\n",
        "noise\n0,5\n-1234,25\n3\n",
        "sep=;\nname;noise\na;0,5\nb;-1.234,25\nc;3\n",
        'name,noise,\na,"0.5",\nb,"-1,234.25",\n,,\nc,3,\n',
        "name\tnoise\na b\t0.5\nc\t−1 234.25\nd\t3\n",
        "  a    0.5\n  b -1234.25\n  c    3\n",
        "[0.5, -1234.25, 3]\n",
        "0.5 -1234.25 3",
        "0.5;-1234.25;3",
        "0,5;-1234,25;3",
        *(
            f"{top}\n0.5\n-1234.25\n3"
            for top in ("g1", "1st layer", "2024-01-05", "# 2x", "t(1.5)")
        ),
    ],
)
def test_ordinary_variations_give_the_same_numbers(tmp_path, content):
    assert load(tmp_path, content) == VALUES


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("step,Grad Noise\n1,0.5\n2,-1234.25\n3,3\n", {"column": "grad_noise"}),
        ("1 0.5\n2 -1234.25\n3 3\n", {"column": 2}),
        ("# step noise\n1 0.5\n2 -1234.25\n3 3\n", {"column": "noise"}),
        ("name,noise\na,\nb,0.5\nc,-1234.25\nd,3\n", {"column": "noise"}),
        ("step,5%\n1,0.5\n2,-1234.25\n3,3\n", {"column": "5%"}),
        (",0\n0,0.5\n1,-1234.25\n2,3\n", {"column": 2}),
        ("0,5\n-1234,25\n3,0\n", {"decimal": ","}),
    ],
)
def test_options_settle_what_a_file_leaves_open(tmp_path, content, options):
    assert load(tmp_path, content, **options) == VALUES


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("step,noise\n1,0.5\n2,0.7\n", r"1 \('step'\), 2 \('noise'\) with --column"),
        ("0,5\n-1,25\n", "line 1, '0,5', may be one number or two"),
        ("noise\n1,234\n-5,678\n", "decimals or thousands"),
        ("noise\n0.5\n\nNaN\n", "line 4 has 'NaN'"),
        ("noise\n#DIV/0!\n0.5\n0.7\n", "line 2 has '#DIV/0!'"),
        ("noise\n0.5\n0.7\n0,25\n", "line 4 has '0,25'"),
        ("name,noise\na,0.5\nb,0.7\nTotal,1.2\n", "line 4 is a 'Total'"),
        ("a,0.5\n" * 600 + "b,0,7\n", "line 601"),
        ("1.2x\n0.5\n0.7\n", "line 1 has '1.2x'"),
        ("noise\nO.5\n0.5\n0.7\n", "line 2 has 'O.5'"),
        ("name,noise\na,(1.2)\nb,0.5\nc,0.7\n", r"line 2 has '\(1.2\)'"),
        ("4\n5\n1 2\n7\n", "line 3 has '1 2'"),
        ("noise\n", "no numbers"),
        (b"PK\x03\x04\x14\x00\x00\x00", "save it as CSV"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_an_ambiguous_or_broken_file_names_the_cause(tmp_path, content, says):
    with pytest.raises(ValueError, match=says):
        load(tmp_path, content)


def test_npy_files(tmp_path):
    path = tmp_path / "noise.npy"
    np.save(path, np.array(VALUES, np.float32)[:, None])
    assert load_samples(path).tolist() == VALUES
    np.save(path, np.c_[range(3), VALUES])
    assert load_samples(path, column=2).tolist() == VALUES
    with pytest.raises(ValueError, match="2 columns"):
        load_samples(path)
    np.save(path, np.array([{}], object))
    with pytest.raises(ValueError, match="Object arrays"):
        load_samples(path)
