"""Real Dask schedulers and workers, as processes on loopback."""

import json
import os
import subprocess
import sys

from processes import until


class Cluster:
    def __init__(self, folder, **environment):
        self.folder, self.processes = folder, []
        options = ("--port=0", "--dashboard-address=127.0.0.1:0", "--scheduler-file=scheduler.json")
        self.launch("scheduler", *options, **environment)
        until(lambda: (folder / "scheduler.json").exists() and (folder / "scheduler.json").read_text().endswith("}"))
        self.address = json.loads((folder / "scheduler.json").read_text())["address"]

    def launch(self, *arguments, **environment):
        command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        environment = os.environ | {"TMPDIR": str(self.folder)} | environment
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=environment, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def add_worker(self, **environment):
        options = ("--nthreads=1", "--no-nanny", "--dashboard-address=127.0.0.1:0")
        return self.launch("worker", self.address, *options, **environment)

    def end(self):
        for process in self.processes:
            process.kill()
            process.wait()
