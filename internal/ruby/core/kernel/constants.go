package kernel

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func constantMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "constants", Max: 1, Run: getter(constantNames)},
		{Name: "const_get", Min: 1, Max: 2, Run: named(getConstant)},
		{Name: "const_defined?", Min: 1, Max: 2, Run: named(constantDefined)},
		{Name: "const_set", Min: 2, Mutates: true, Run: named(setConstant)},
		{Name: "const_missing", Min: 1, Run: named(func(c ruby.Call, name string) (ruby.Value, error) {
			return nil, c.UninitializedConstant(self(c), name)
		})},
		{Name: "remove_const", Min: 1, Private: true, Run: named(removeConstant)},
		{Name: "private_constant public_constant deprecate_constant", Max: ruby.Any, Run: eachName(markConstant)},
		{Name: "autoload", Min: 2, Run: named(autoload)},
		{Name: "class_variables", Max: 1, Run: getter(func(c ruby.Call) ruby.Value { return symbols(self(c).ClassVarNames()) })},
		{Name: "class_variable_get", Min: 1, Run: classVarMethod(func(c ruby.Call, name string) (ruby.Value, error) {
			return self(c).RequireClassVar(name)
		})},
		{Name: "class_variable_set", Min: 2, Run: classVarMethod(func(c ruby.Call, name string) (ruby.Value, error) {
			self(c).SetClassVar(name, c.Args[1])
			return c.Args[1], nil
		})},
		{Name: "class_variable_defined?", Min: 1, Run: classVarMethod(func(c ruby.Call, name string) (ruby.Value, error) {
			_, defined := self(c).ClassVar(name)
			return value.Bool(defined), nil
		})},
	}
}

func classVarMethod(run func(c ruby.Call, name string) (ruby.Value, error)) ruby.Func {
	return variableMethod("@@", "a class", run)
}

func constantNames(c ruby.Call) ruby.Value {
	names := self(c).ConstantNames()
	for _, ancestor := range self(c).Ancestors() {
		if !flag(c, 0) || ancestor == c.Class("Object") {
			break
		}
		for _, name := range ancestor.ConstantNames() {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return symbols(names)
}

func checkConstantName(c ruby.Call, name string) error {
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsUpper(first) || !isIdentifier(name) {
		return c.NameError("NameError", "wrong constant name "+name, c.Self, name)
	}
	return nil
}

// walkConstants follows a path such as "A::B" from the receiver, and hands each name that is not found to missing.
func walkConstants(c ruby.Call, path string, missing func(*ruby.Class, string) (ruby.Value, error)) (ruby.Value, error) {
	found, first := c.Self, true
	if rest, absolute := strings.CutPrefix(path, "::"); absolute {
		found, path = c.Class("Object"), rest
	}
	for name := range strings.SplitSeq(path, "::") {
		owner, ok := found.(*ruby.Class)
		if !ok {
			return c.ConstantIn(found, name)
		}
		err := checkConstantName(c, name)
		switch {
		case err != nil:
		case flag(c, 1):
			found, ok, err = owner.FindConstant(name, first)
		default:
			found, ok, err = owner.OwnConstant(name)
		}
		if !ok && err == nil {
			found, err = missing(owner, name)
		}
		if first = false; err != nil {
			return nil, err
		}
	}
	return found, nil
}

func getConstant(c ruby.Call, path string) (ruby.Value, error) {
	return walkConstants(c, path, c.MissingConstant)
}

func constantDefined(c ruby.Call, path string) (ruby.Value, error) {
	defined := true
	_, err := walkConstants(c, path, func(*ruby.Class, string) (ruby.Value, error) {
		defined = false
		return nil, ruby.ErrStop
	})
	if !defined {
		err = nil
	}
	return value.Bool(defined), err
}

func setConstant(c ruby.Call, name string) (ruby.Value, error) {
	if err := checkConstantName(c, name); err != nil {
		return nil, err
	}
	self(c).SetConstant(name, c.Args[1])
	return c.Args[1], nil
}

func ownConstant(c ruby.Call, name string) (ruby.Value, error) {
	v, found, err := self(c).OwnConstant(name)
	if !found && err == nil {
		err = c.NameError("NameError", "constant "+self(c).String()+"::"+name+" not defined", c.Self, name)
	}
	return v, err
}

func removeConstant(c ruby.Call, name string) (ruby.Value, error) {
	v, err := ownConstant(c, name)
	if err == nil {
		self(c).RemoveConstant(name)
	}
	return v, err
}

func markConstant(c ruby.Call, name string) error {
	_, err := ownConstant(c, name)
	if err == nil && c.Name() != "deprecate_constant" {
		self(c).SetConstantPrivate(name, c.Name() == "private_constant")
	}
	return err
}

func autoload(c ruby.Call, name string) (ruby.Value, error) {
	feature, err := pathText(c, c.Args[1])
	if err == nil {
		self(c).Autoload(name, feature)
	}
	return nil, err
}
