//go:build !linux

package source

func machineDisk() disk { return portableDisk{Machine()} }
