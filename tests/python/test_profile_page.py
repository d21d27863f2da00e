"""The page of `gcnc run --profile=FILE.html`, in a real browser."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from selenium.webdriver import Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

LLVM_SUFFIX = os.environ.get("LLVM_SUFFIX", "-22")
MARKUP = "</title></script><img src=x onerror=\"document.title='run'\"><!--&lt;"
FILE_NAME = "<b>k'&amp;.cl"
SOURCE = f"""static float thrice(float x) {{
  return x * 3;
}}
// {MARKUP}
kernel void k(global float *out, global const float *in) {{
  uint id = __builtin_amdgcn_workitem_id_x();
  float x = in[64 * id];
  out[id] = thrice(x);
}}
"""


@pytest.fixture(scope="module")
def browser() -> Iterator[Chrome]:
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert program and driver, "these tests need chromium and chromedriver"
    options = ChromeOptions()
    options.binary_location = program
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "window-size=1200,700"]
    flags += ["disable-background-networking", "disable-component-update", "disable-sync"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    for flag in flags:
        options.add_argument(f"--{flag}")
    with Chrome(options, ChromeService(driver)) as chrome:
        yield chrome


def compile_source(folder: Path, *flags: str) -> Path:
    (folder / FILE_NAME).write_text(SOURCE)
    clang = [f"clang{LLVM_SUFFIX}", "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx906", "-nogpulib", "-O2"]
    subprocess.run([*clang, *flags, FILE_NAME, "-o", "program"], cwd=folder, check=True)
    return folder / "program"


def open_profile(browser: Chrome, program: Path) -> None:
    page = program.with_suffix(".html")
    subprocess.run(["gcnc", "run", program, "--global=64", "f32[64]", "f32[4096]", f"--profile={page}"], check=True)
    browser.get(page.as_uri())
    assert browser.get_log("browser") == []


def row(browser: Chrome, pane: str, text: str) -> WebElement:
    return browser.find_element(By.XPATH, f"//section[@id='{pane}']//tr[td[contains(., '{text}')]]")


def texts(browser: Chrome, selector: str) -> list[str]:
    return [element.text.strip() for element in browser.find_elements(By.CSS_SELECTOR, selector)]


@pytest.mark.parametrize("flags", [["-S", "-emit-llvm"], ["-c"]], ids=["gcnc", "llvm"])
def test_lines_and_instructions_are_linked(browser: Chrome, tmp_path: Path, flags: list[str]) -> None:
    open_profile(browser, compile_source(tmp_path, "-g", *flags))
    source, assembly = (browser.find_element(By.ID, pane).rect for pane in ("source", "assembly"))
    assert source["y"] == assembly["y"] and source["x"] < assembly["x"]
    assert texts(browser, "#source .selected .code") == ["float x = in[64 * id];"]
    assert "scattered accesses" in texts(browser, "footer")[0]

    load, store = row(browser, "assembly", "global_load"), row(browser, "assembly", "global_store")
    plain = store.value_of_css_property("background-color")
    assert load.value_of_css_property("background-color") != plain
    row(browser, "source", "out[id]").click()
    assert load.value_of_css_property("background-color") == plain
    assert store.value_of_css_property("background-color") != plain

    # The product is inlined, so it belongs to two lines.
    row(browser, "assembly", "v_mul_f32").click()
    assert {"return x * 3;", "out[id] = thrice(x);"} <= set(texts(browser, "#source .linked .code"))
    load.click()
    load.send_keys(Keys.TAB)
    assert browser.find_element(By.CSS_SELECTOR, ".selected") == load.find_element(By.XPATH, "following-sibling::tr")


def test_names_and_source_stay_text(browser: Chrome, tmp_path: Path) -> None:
    program = compile_source(tmp_path, "-g", "-S", "-emit-llvm")
    program.write_text(program.read_text().replace("@k(", '@"<i>k&amp;</title>"('))
    open_profile(browser, program)
    assert browser.title == "Profile of <i>k&amp;</title>"
    assert texts(browser, "h1") == texts(browser, "#assembly tbody th") == ["<i>k&amp;</title>"]
    assert texts(browser, "#source tbody th") == [str(tmp_path / FILE_NAME)]
    assert f"// {MARKUP}" in texts(browser, "#source .code")
    assert texts(browser, "img, main b") == [] and len(texts(browser, "script")) == 1
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_it_needs_no_source_file(browser: Chrome, tmp_path: Path) -> None:
    program = compile_source(tmp_path, "-g", "-S", "-emit-llvm")
    (tmp_path / FILE_NAME).unlink()
    open_profile(browser, program)
    assert texts(browser, "#source tbody th")[0].endswith("(cannot be read)")
    row(browser, "assembly", "global_store").click()
    assert "8" in texts(browser, "#source .linked .number")


def test_it_needs_no_line_table(browser: Chrome, tmp_path: Path) -> None:
    open_profile(browser, compile_source(tmp_path, "-S", "-emit-llvm"))
    assert texts(browser, "#source") == [] and "-g" in texts(browser, "aside")[0]
    row(browser, "assembly", "global_load").click()
    assert "16.0x the cache lines" in texts(browser, "footer")[0]
