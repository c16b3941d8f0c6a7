# The Python peers, apart from R because PyTorch brings another BLAS. `./dev bench` makes this in .env/peers-python.
name: prognosa-peers-python
channels: [conda-forge, nodefaults]
dependencies:
  - lifelines
  - lightgbm=4.7=cpu*
  - optuna
  - pandas=2.3
  - polars
  - pyarrow
  - pycox=0.3.0
  - python=3.12
  - pytorch-cpu=2.13
  - scikit-learn=1.8
  - scikit-survival
  - wrk
  - time
