# A real Spark, for the tests of prognosa.spark. `./dev test` makes this environment in .env/spark.
name: prognosa-spark
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - openjdk=21
  - pandas=2.3
  - pyarrow=25
  - pyspark=4.1
  - pytest
