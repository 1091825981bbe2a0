//go:build !linux

package cli

func useHugePagesBriefly() (allocated int64) { return 0 }

func useHugePages(int) {}
