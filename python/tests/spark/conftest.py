"""A real Spark on loopback: a master and two worker processes, with a core each."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pyspark
import pytest
from pyspark.sql import SparkSession

import prognosa

HOST = "127.0.0.1"


def free_port():
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


def wait_until(holds, what):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    home = Path(pyspark.__file__).parent
    os.environ.update(
        JAVA_HOME=str(Path(sys.prefix) / "lib/jvm"),
        SPARK_HOME=str(home),
        SPARK_LOCAL_IP=HOST,
        SPARK_LOCAL_HOSTNAME=HOST,
        SPARK_LOCAL_DIRS=str(folder),
        PYSPARK_PYTHON=sys.executable,
        JAVA_TOOL_OPTIONS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",  # five JVMs start on few cores
    )
    port = free_port()
    master = f"spark://{HOST}:{port}"

    def start(name, kind, *words):
        command = [home / "bin/spark-class", f"org.apache.spark.deploy.{kind}", "--host", HOST, "--webui-port", "0"]
        with (folder / f"{name}.log").open("w") as log:
            return subprocess.Popen([*command, *words], stdout=log, stderr=log, start_new_session=True)

    daemons = [start("master", "master.Master", "--port", str(port))]
    try:
        wait_until(lambda: "ALIVE" in (folder / "master.log").read_text(), "the master")
        for name in ("first", "second"):
            daemons.append(start(name, "worker.Worker", "-c", "1", "-m", "2g", "-d", str(folder / name), master))
        settings = {
            "spark.driver.host": HOST,
            "spark.driver.bindAddress": HOST,
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.executor.memory": "2g",
            "spark.locality.wait": "0",
            "spark.sql.warehouse.dir": str(folder / "warehouse"),
            "spark.executorEnv.PYTHONPATH": str(Path(prognosa.__file__).parents[1]),
        }
        session = SparkSession.builder.master(master).config(map=settings).getOrCreate()
        wait_until(lambda: (folder / "master.log").read_text().count("Launching executor") >= 2, "two executors")
        wait_until(lambda: session.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3, "two executors")
        yield session
        session.stop()
    finally:
        for daemon in daemons:
            os.killpg(daemon.pid, signal.SIGKILL)
            daemon.wait()


@pytest.fixture(scope="session")
def local():
    simulated = prognosa.simulate("lung", patients=1500, seed=11)
    return {name: simulated.arrow(name) for name in ("patients", "measurements", "events") if name in simulated}


@pytest.fixture(scope="session")
def spread(spark, local):
    return {name: spark.createDataFrame(table).cache() for name, table in local.items()}
