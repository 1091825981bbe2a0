package ruby

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// A missing says why a call found no method.
type missing uint8

const (
	missingMethod missing = iota
	missingFunction
	missingVariable
	missingSuper
	missingPrivate
	missingProtected
)

func whyRefused(m Callable) missing {
	switch {
	case m.method == nil:
		return missingMethod
	case m.method.visibility == Private:
		return missingPrivate
	}
	return missingProtected
}

func (in *Interpreter) methodMissing(receiver Value, name string, a Arguments, why missing) (Value, error) {
	class := in.dispatchClass(receiver)
	if why < missingSuper {
		if loaded, err := in.loadTriggered(name); err != nil {
			return nil, err
		} else if m := in.findMethod(class, name); loaded && m.method != nil {
			return in.Invoke(m, receiver, a)
		}
	}
	if receiver == Value(in.main) && why != missingMethod && hasWord("include public private define_method", name) {
		return in.SendWith(in.core[objectClass], name, a) // at the top level these act on Object
	}
	if full, unbuilt := class.unbuiltMethod(name, why != missingMethod && why <= missingSuper); unbuilt {
		return nil, in.Unsupported(full)
	}
	handler := in.findMethod(class, "method_missing")
	if handler.method == nil {
		return nil, in.noMethod(receiver, name, why)
	}
	in.refusal = why
	a.Args = append([]Value{value.Symbol(name)}, a.Args...)
	return in.Invoke(handler, receiver, a)
}

// NoMethod returns the error for the call that method_missing is handling.
func (in *Interpreter) NoMethod(receiver Value, name string) error {
	return in.noMethod(receiver, name, in.refusal)
}

func (in *Interpreter) noMethod(receiver Value, name string, why missing) error {
	class, format := "NoMethodError", "undefined method `%s' for %s"
	switch why {
	case missingVariable:
		class, format = "NameError", "undefined local variable or method `%s' for %s"
	case missingSuper:
		format = "super: no superclass method `%s' for %s"
	case missingPrivate:
		format = "private method `%s' called for %s"
	case missingProtected:
		format = "protected method `%s' called for %s"
	}
	return in.NameError(class, fmt.Sprintf(format, name, in.describeReceiver(receiver)), receiver, name)
}

func (in *Interpreter) describeReceiver(receiver Value) string {
	text := in.DefaultToS(receiver)
	if _, lazy := DataOf[LazyIvars](receiver); !lazy && in.Visit("describe", nil) {
		text = in.textOr(receiver, in.Inspect)
		in.EndVisit()
	}
	if strings.HasPrefix(text, "#") {
		return text
	}
	return text + ":" + in.ClassOf(receiver).String()
}
