"""Screenshots at three sizes: `python -m support.look FOLDER "lab=prune&step=2" ...`."""

import sys
from pathlib import Path
from urllib.parse import parse_qsl

from support.browser import chromium, served
from support.student import COLUMN, LAPTOP, PHONE, Student

if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    with served() as site, chromium() as browser:
        for name, device in {
            "laptop": LAPTOP,
            "column": COLUMN,
            "phone": PHONE | {"device_scale_factor": 1},
        }.items():
            student = Student(browser.new_page(**device, service_workers="block"), site)
            student.page.on("console", lambda message: print(message.text))
            student.page.on("pageerror", lambda error: print(error.stack))
            for number, keys in enumerate(sys.argv[2:], 1):
                student.open(**dict(parse_qsl(keys))).still()
                student.page.screenshot(
                    path=(path := folder / f"{name}-{number}.png"), full_page=True
                )
                print(path, "overflow:", student.overflow())
