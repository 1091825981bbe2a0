package collection_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/standard"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

const (
	receivers = `[]; [3, [1], nil]; {}; { a: 1 }; 1..3; "a"..."c"; Set[1]; [1].each; (1..3).step(2); ` +
		`Enumerator.allocate; Array; Hash`
	arguments = `[nil, 0, -1, 2, 2**63 - 1, -2**63, 1.5, "a", :a, [], [[1]], {}, 0..1, -2**63..-2**63]`
)

// Whatever a method is given, and even if its block empties the receiver, it must return rather than panic.
func TestNoMethodPanics(t *testing.T) {
	in := standard.Runtime().New(ruby.Host{})
	defer in.Close()
	odd := evaluator(t, in, arguments)().(*value.Array).Items
	for source := range strings.SplitSeq(receivers, "; ") {
		fresh := evaluator(t, in, source)
		class, _ := fresh().(*ruby.Class)
		names := append(in.ClassOf(fresh()).MethodNames(), in.Class("Enumerable").MethodNames()...)
		if class != nil {
			names = append(class.Singleton().MethodNames(), "new")
		}
		for _, name := range names {
			for i, first := range odd {
				for _, args := range [][]ruby.Value{nil, {first}, {first, odd[(i*5+3)%len(odd)]}, {odd[1], first, first}} {
					try(t, in, fresh(), name, args, false)
					try(t, in, fresh(), name, args, true)
				}
			}
		}
	}
}

func evaluator(t *testing.T, in *ruby.Interpreter, source string) func() ruby.Value {
	program, err := syntax.Parse("sweep.rb", source)
	if err != nil {
		t.Fatal(err)
	}
	return func() ruby.Value {
		v, err := in.Run(program)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func try(t *testing.T, in *ruby.Interpreter, receiver ruby.Value, name string, args []ruby.Value, withBlock bool) {
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%s#%s with %v: %v", in.ClassOf(receiver), name, args, fault)
		}
	}()
	var block *ruby.Proc
	if calls := 0; withBlock {
		block = in.NewProc(-1, func(ruby.Call) (ruby.Value, error) {
			if calls++; calls > 10 {
				return nil, errors.New("enough")
			}
			_, _, err := in.TrySend(receiver, "clear")
			return value.Int(1), err
		})
	}
	_, _ = in.SendBlock(receiver, name, block, args...) // any error is a fine answer
}
