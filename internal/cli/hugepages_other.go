//go:build !linux

package cli

func useHugePagesBriefly() {}

func useHugePages(int) {}
