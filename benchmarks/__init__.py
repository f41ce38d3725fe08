"""Measurements of speed, memory and behaviour under stress. Run each from the repository: python -m benchmarks.NAME"""
