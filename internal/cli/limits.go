package cli

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

// limitFlags bound each compile: see docs/limits.md.
func limitFlags() []*flag {
	return []*flag{
		{name: "timeout", usage: "fail a compile after `TIME`, such as 30s or 2m", fallback: "1m", set: setTimeout},
		{name: "max-memory", usage: "fail a compile that takes over `N` MiB", fallback: "1024", set: setMaxMemory},
	}
}

func setTimeout(s *settings, value, _ string) (err error) {
	s.limits.Stuck = giveUp
	s.limits.Time, err = parseTime(value)
	return err
}

// giveUp ends the process, since a compile in it cannot be ended.
func giveUp(cause error) {
	fmt.Fprintf(os.Stderr, "purser: %v\nThe compile is in a step that cannot be interrupted, so the whole run ends.\n", cause)
	os.Exit(statusOf(cause))
}

// parseTime takes a bare number for seconds.
func parseTime(value string) (time.Duration, error) {
	for _, spelt := range []string{value, value + "s"} {
		if span, err := time.ParseDuration(spelt); err == nil && span > 0 {
			return span, nil
		}
	}
	return 0, fmt.Errorf("'%s' is not a time such as 30s or 2m", value)
}

func setMaxMemory(s *settings, value, _ string) error {
	mebibytes, err := strconv.ParseUint(value, 10, 32)
	if err != nil || mebibytes == 0 {
		return fmt.Errorf("'%s' is not a whole number of MiB above 0", value)
	}
	s.limits.Memory = int64(mebibytes) << 20
	return nil
}
