package fleet

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/purser-iac/purser/interpreter"
)

func TestAPanicFailsOneNodeAndAnErrorOfDoneEndsTheRun(t *testing.T) {
	work := Shared(func(_ context.Context, member Member) (string, error) {
		if member.Name == "n001" {
			panic("a bug")
		}
		return member.Name, nil
	})
	var got []string
	enough := errors.New("enough")
	err := Each(t.Context(), Pool{Jobs: 2}, discover(t, manyNodes(200)), work, func(_ Member, name string, err error) error {
		if fault, ok := errors.AsType[*interpreter.Fault](err); ok {
			name = fault.Text
		}
		if got = append(got, name); len(got) == 3 {
			return enough
		}
		return nil
	})
	if !errors.Is(err, enough) || strings.Join(got, ",") != "n000,a bug,n002" {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestProgressFitsItsLineAndLeavesNothing(t *testing.T) {
	for columns, want := range map[int]string{80: "[======================        ] 3/4 nodes, 3 failed, ", 12: "3/4 nodes, "} {
		var terminal strings.Builder
		pool := Pool{Progress: NewProgress(&terminal, columns)}
		work := Shared(func(context.Context, Member) (int, error) { return 0, errors.New("no") })
		_ = Each(t.Context(), pool, discover(t, manyNodes(4)), work, func(Member, int, error) error {
			pool.Progress.Erase()
			return nil
		})
		lines := strings.Split(terminal.String(), eraseLine)
		if !strings.Contains(terminal.String(), eraseLine+want) || lines[len(lines)-1] != "" {
			t.Errorf("%d columns: got %q", columns, lines)
		}
		for _, line := range lines {
			if len(line) >= columns {
				t.Errorf("%q does not fit %d columns", line, columns)
			}
		}
	}
}
