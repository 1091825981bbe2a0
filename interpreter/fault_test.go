package interpreter_test

import (
	"regexp"
	"testing"

	"github.com/purser-iac/purser/interpreter"
)

func outOfRange(items []int) int { return items[len(items)] }

func TestAFaultIsOneLineThatNamesItsPlace(t *testing.T) {
	_, err := interpreter.New(t.Context(), interpreter.Options{}).Run(func() error {
		outOfRange(nil)
		return nil
	})
	want := regexp.MustCompile(`^internal error: .*out of range.*, in interpreter_test.outOfRange \(fault_test.go:10\).*report.*$`)
	if !want.MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
}
