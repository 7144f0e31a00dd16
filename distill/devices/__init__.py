"""The compute device and the processes of a distributed run."""
