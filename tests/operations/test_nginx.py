"""Behind a real nginx on the same machine, with the manual's lines and no setting."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.servers import CHECKOUT, running_server, wait_until

pytestmark = pytest.mark.thorough

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path spool; proxy_temp_path spool;
    fastcgi_temp_path spool; uwsgi_temp_path spool; scgi_temp_path spool;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate site.pem; ssl_certificate_key site.pem;
        {location}
    }}
}}
"""
CERTIFY = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=cards.example -keyout site.pem -out site.pem"
FORGED = {"X-Forwarded-Proto": "http", "X-Forwarded-Host": "forged.example"}


@contextmanager
def nginx(folder, location):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip("needs nginx")
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, location=location))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until((folder / "nginx.pid").exists)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.kill()


def join(url, address, claimed):
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    with httpx.Client(transport=transport, headers=FORGED | {"X-Forwarded-For": claimed}) as client:
        return client.post(f"{url}/api/v1/games", json={"rules": "accordion", "deal": "1"}, timeout=60)


def test_links_cookies_and_rates_are_right_and_cannot_be_forged(sqlite_url, tmp_path):
    [location] = re.findall(r"```nginx\n(.*?)```", (CHECKOUT / "docs/operations.md").read_text(), re.DOTALL)
    with (
        running_server(sqlite_url, IDLE_YEAR_RATE_LIMIT="0.01") as server,
        nginx(tmp_path, location.replace("http://127.0.0.1:8000", server.url)) as url,
    ):
        page = httpx.get(
            f"{url}/faq",
            headers=FORGED | {"Host": "cards.example"},
            timeout=60,
            verify=False,
            trust_env=False,
        )
        assert 'content="https://cards.example/faq"' in page.text
        answers = [join(url, "127.0.0.2", claimed=f"192.0.2.{number}") for number in range(4)]
        assert [answer.status_code for answer in answers] == [201, 201, 201, 429]
        assert "Secure" in join(url, "127.0.0.3", claimed="127.0.0.2").headers["set-cookie"]


def test_a_browser_is_safe_even_behind_a_bare_proxy_pass(sqlite_url, tmp_path):
    with (
        running_server(sqlite_url) as server,
        nginx(tmp_path, f"location / {{ proxy_pass {server.url}; }}") as url,
        httpx.Client(base_url=url, verify=False, trust_env=False, timeout=60) as browser,
    ):
        browser.headers.update({"Sec-Fetch-Site": "same-origin", "Referer": "https://cards.example/me"})
        assert "Secure" in browser.post("/api/v1/games", json={"rules": "accordion"}).headers["set-cookie"]
        assert 'content="https://cards.example/faq"' in browser.get("/faq").text
        browser.headers.update({"Sec-Fetch-Site": "cross-site", "Referer": "https://other.example/"})
        assert "other.example" not in browser.get("/faq").text
