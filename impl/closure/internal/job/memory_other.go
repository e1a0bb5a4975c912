//go:build !linux && !darwin

package job

func physicalMemory() int64 { return assumedMemory }
