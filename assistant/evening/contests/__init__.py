"""Who plays whom and when: in a series, a bracket, or winner stays on."""
