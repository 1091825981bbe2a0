package interpreter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/scope"
)

func line(n int) catalog.Position { return catalog.Position{File: "f", Line: n} }

// run compiles with a root scope, and finalizes unless steps fails.
func run(t *testing.T, options Options, steps func(*State) error) (*catalog.Catalog, error) {
	s := New(t.Context(), options)
	return s.Run(func() error {
		if _, err := s.Push(&scope.Scope{}); err != nil {
			return err
		}
		if err := steps(s); err != nil {
			return err
		}
		return s.Finalize(nil)
	})
}

func register(t *testing.T, s *State, id string) int {
	number, err := s.Register(&catalog.Resource{ID: id})
	if err != nil {
		t.Fatal(err)
	}
	return number
}

func TestRegisterPrefixesAndRefusesADuplicate(t *testing.T) {
	result, err := run(t, Options{}, func(s *State) error {
		stack := &catalog.Resource{ID: "net", Position: line(1)}
		_, _ = s.Register(stack)
		previous, _ := s.Push(&scope.Scope{Prefix: "net.", Resource: stack})
		defer s.Pop(previous)
		_, _ = s.Register(&catalog.Resource{ID: "port", Position: line(2)})
		_, err := s.Register(&catalog.Resource{ID: "port", Position: line(3)})
		return s.Trace(s.Trace(err, stack), stack)
	})
	failure, _ := errors.AsType[*catalog.Error](err)
	got := fmt.Sprint(failure, failure.Notes, failure.Trace)
	if got != "f:3: Duplicate declaration: net.port is already declared [{first declared here f:2}] [{net f:1}]" {
		t.Error(got)
	}
	if len(result.Resources) != 2 || result.Resource("net.port").DeclaredBy.ID != "net" || len(result.Log) != 1 {
		t.Errorf("a failed compile should keep its resources and log, got %+v", result)
	}
}

func TestEdgesAreMerged(t *testing.T) {
	result, err := run(t, Options{}, func(s *State) error {
		a := register(t, s, "a")
		for i := range 40 {
			s.Relate(a, catalog.Edge{Target: "b", Kind: catalog.EdgeReference, Attributes: []string{"zyx"[i%3:][:1]}})
		}
		s.Relate(a, catalog.Edge{Target: "b", Kind: catalog.EdgeRequire})
		register(t, s, "b")
		return nil
	})
	if got := fmt.Sprint(result.Edges["a"]); err != nil || got != "[{b reference [x y z] } {b require [] }]" {
		t.Error(got, err)
	}
}

func TestChecks(t *testing.T) {
	for target, want := range map[string]string{
		"alpha":   "f:7: Found a dependency cycle: alpha => alpha",
		"alpah":   "f:7: Could not find resource 'alpah', which alpha refers to",
		"dormant": "f:7: Could not find resource 'dormant', which alpha refers to",
	} {
		steps := func(s *State) error {
			s.Withhold(register(t, s, "dormant"))
			s.Relate(register(t, s, "alpha"), catalog.Edge{Target: target, Kind: catalog.EdgeRequire, Position: line(7)})
			return nil
		}
		if _, err := run(t, Options{}, steps); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
		if result, err := run(t, Options{SkipChecks: true}, steps); err != nil || len(result.Dormant) != 1 {
			t.Errorf("%s without checks: %v", target, err)
		}
	}
}

func TestDeferredWorkRunsInRoundsAndIsBounded(t *testing.T) {
	var order string
	work := func(name string, rounds int) Work {
		return func() (bool, error) {
			order, rounds = order+name, rounds-1
			return rounds >= 0, nil
		}
	}
	_, err := run(t, Options{}, func(s *State) error {
		s.Defer(work("a", 1))
		s.Defer(work("b", 2))
		return nil
	})
	if err != nil || order != "ababab" {
		t.Error(order, err)
	}
	_, err = run(t, Options{}, func(s *State) error {
		s.Defer(work("", 2*maxRounds))
		return nil
	})
	if !strings.Contains(fmt.Sprint(err), "more than 1000 times") {
		t.Error(err)
	}
}

func TestFaultsAndSecrets(t *testing.T) {
	for _, end := range []func() error{func() error { return errors.New("bad hunter2") }, func() error { panic("bad hunter2") }} {
		result, err := run(t, Options{}, func(s *State) error {
			s.AddSecret(value.NewString("hunter2"))
			return end()
		})
		if !strings.Contains(err.Error(), "bad [redacted]") || result.Log[0].Text != err.Error() {
			t.Errorf("got %v, logged %v", err, result.Log)
		}
	}
}

func TestACompileStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := New(ctx, Options{})
	_, err := s.Run(func() error {
		_, err := s.Push(&scope.Scope{})
		return err
	})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestTheLogKeepsItsLevel(t *testing.T) {
	result, _ := run(t, Options{LogLevel: catalog.LevelNotice}, func(s *State) error {
		s.Log(catalog.Message{Level: catalog.LevelInfo, Text: "quiet"})
		for range 2 {
			s.Log(catalog.Message{Level: catalog.LevelNotice, Text: "each"})
			s.LogOnce(catalog.Message{Level: catalog.LevelWarning, Text: "once"})
		}
		return nil
	})
	if len(result.Log) != 3 || result.Log[1].Text != "once" {
		t.Error(result.Log)
	}
}

// module takes integers. Its data has 2 for "data", and each default is one more than the parameter "given".
type module struct {
	state *State
	names []string
}

func (module) Name() string               { return "M" }
func (module) Tolerates(name string) bool { return name == "extra" }

func (m module) LookUp(i int) (value.Value, *catalog.Position, bool, error) {
	return value.Int(2), &catalog.Position{File: "data", Line: 9}, m.names[i] == "data", nil
}

func (m module) Default(int) (value.Value, error) {
	given, _ := m.state.Scope().Lookup("given")
	n, _ := given.(value.Int)
	return n + 1, nil
}

func (m module) Check(i int, v value.Value) error {
	if _, ok := v.(value.Int); !ok {
		return errors.New(m.names[i] + " wants an integer")
	}
	return nil
}

func TestLoadParameters(t *testing.T) {
	signature := NewSignature([]Param{{Name: "early", HasDefault: true}, {Name: "given"}, {Name: "data", HasDefault: true}})
	for want, given := range map[string]catalog.Parameters{
		"data=2 lookup data:9, early=6 default , given=5 declared ": {{Name: "given", Value: value.Int(5)}, {Name: "data"}},
		"data=7 declared , early=6 default , extra=1 declared , given=5 declared ": {
			{Name: "given", Value: value.Int(5)}, {Name: "data", Value: value.Int(7)}, {Name: "extra", Value: value.Int(1)},
		},
		"M: given wants an integer": {{Name: "given", Value: value.Bool(true)}},
		"M:\n  expects a value for parameter 'given'\n  has no parameter named 'gievn'": {{Name: "gievn", Value: value.Int(5)}},
	} {
		var got []string
		_, err := run(t, Options{}, func(s *State) error {
			if err := s.LoadParameters(signature, module{s, []string{"early", "given", "data"}}, &given); err != nil {
				return err
			}
			for _, parameter := range given {
				variable, _ := s.Scope().Lookup(parameter.Name)
				got = append(got, fmt.Sprintf("%s=%v %s %s", parameter.Name, variable, parameter.Origin.Kind, parameter.Origin.Place()))
			}
			return nil
		})
		if slices.Sort(got); err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
