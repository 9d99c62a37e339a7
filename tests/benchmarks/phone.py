"""The controls again, with the page and its Python slowed four times to stand for a phone."""

import os
import signal
import subprocess
import sys

from benchmarks.controls import time_lab

# Chromium's own throttle leaves workers at full speed, so pause its processes three quarters of the time.
BRAKE = """
import os, signal, sys, time
while True:
    for sign, seconds in ((signal.SIGSTOP, 0.006), (signal.SIGCONT, 0.002)):
        for process in sys.argv[1:]:
            os.kill(int(process), sign)
        time.sleep(seconds)
"""


def run(bench):
    with bench.student() as student:
        student.open()
        processes = bench.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
            "processInfo"
        ]
        pages = [each["id"] for each in processes if each["type"] == "renderer"]
        with subprocess.Popen([sys.executable, "-c", BRAKE, *map(str, pages)]) as brake:
            try:
                for lab in bench.labs:
                    time_lab(bench, student, lab, slowdown=4)
                assert brake.poll() is None, "the brake came off"
            finally:
                brake.terminate()
                brake.wait()
                for page in pages:
                    os.kill(page, signal.SIGCONT)
