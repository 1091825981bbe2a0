package usage

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestAPartIsChargedOnlyItsOwnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRecorder(Options{})
		var timings Timings
		for range 2 {
			outer := r.Enter(Class, "outer")
			time.Sleep(time.Second)
			for range 2 {
				inner := r.Enter(Define, "inner")
				time.Sleep(3 * time.Second)
				inner.Leave()
			}
			time.Sleep(time.Second)
			outer.Leave()
			time.Sleep(time.Hour)
			costs, _ := r.Take()
			timings.Add(costs)
		}
		want := []Cost{{Part{Define, "inner"}, 4, 12 * time.Second}, {Part{Class, "outer"}, 2, 4 * time.Second}}
		if diff := cmp.Diff(want, timings.Slowest(5, Class, Define)); diff != "" || timings.Share(want[1]) != 25 {
			t.Error(diff, timings.Share(want[1]))
		}
	})
}
