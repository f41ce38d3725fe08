"""Installing, and the manifests as the manual has them edited."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from autorel_observer.inference import has_kernels

ROOT = Path(__file__).parents[2]
DNS_CACHE_S, REQUEST_S = 30, 40


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("make"), reason="only Linux has two builds")
@pytest.mark.parametrize(("listed", "takes_cpu_build"), [("GPU 0: Some card", False), ("No devices were found", True)])
def test_setup_takes_the_cpu_build_unless_there_is_a_gpu(tmp_path, listed, takes_cpu_build):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho {listed}\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    plan = subprocess.check_output(["make", "-nB", "setup"], cwd=ROOT, env=environment, text=True)
    assert ("+cpu" in plan) == takes_cpu_build
    assert "--quiet" not in plan


@pytest.mark.parametrize(
    ("capability", "runs"), [((6, 1), False), ((7, 0), False), ((7, 5), True), ((8, 9), True), ((13, 0), True)]
)
def test_a_gpu_is_used_only_if_pytorch_has_kernels_for_it(capability, runs):
    assert has_kernels(capability, ["sm_75", "sm_80", "sm_90a", "sm_120", "compute_120"]) == runs


@pytest.mark.skipif(not shutil.which("kubectl"), reason="the manifests are built with kubectl")
def test_the_gpu_gets_the_cuda_image_and_rollouts_lose_nothing(tmp_path):
    deploy = shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    with (deploy / "cpu/kustomization.yaml").open("a") as file:  # what `kustomize edit set image` writes
        file.write("images: [{name: autorel-observer, newName: registry.example/autorel-observer}]\n")
    built = yaml.safe_load_all(subprocess.check_output(["kubectl", "kustomize", deploy / "gpu"]))
    deployments = {each["metadata"]["name"]: each["spec"] for each in built if each["kind"] == "Deployment"}
    observer = deployments["autorel-observer"]
    assert observer["template"]["spec"]["containers"][0]["image"] == "autorel-observer-cuda"
    assert observer["strategy"]["rollingUpdate"] == {"maxSurge": 0, "maxUnavailable": 1}
    for pod in (each["template"]["spec"] for each in deployments.values()):
        pause_s = pod["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"]
        assert DNS_CACHE_S < pause_s < pod["terminationGracePeriodSeconds"] - REQUEST_S


def test_compose_passes_on_the_settings_of_traces():
    for service in yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"].values():
        assert service["environment"].keys() >= {"OTEL_EXPORTER_OTLP_HEADERS", "OTEL_TRACES_SAMPLER_ARG"}
