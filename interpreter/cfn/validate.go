package cfn

import (
	"context"
	"errors"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// Validate makes the checks of [Package] and those of the parameters' declarations. It reads no parameter and no
// environment variable. The log has an error for each parameter, resource and output that is wrong; the first is returned.
func Validate(ctx context.Context, options Options) (*catalog.Catalog, error) {
	c := newValidation(ctx, options)
	return c.run(func(t *template) error { return newEvaluator(c, t).validate(false) })
}

// ValidateModule is [Validate] for a module whose callers are not at hand. It may use their names, and what cannot
// be packaged without them is not judged.
func ValidateModule(ctx context.Context, options Options) (*catalog.Catalog, error) {
	c := newValidation(ctx, options)
	result, err := c.state.Run(func() error {
		t, err := packageRoot(c, c.absolute(options.Template))
		if c.needsCaller(err) {
			return nil
		} else if err != nil {
			return err
		}
		e := newEvaluator(c, t)
		e.hasMacro, e.hasExtensions = true, true
		return e.validate(true)
	})
	result.Log = slices.DeleteFunc(result.Log, func(m catalog.Message) bool {
		return m.Level == catalog.LevelWarning && m.Code != "unknown-function"
	})
	return result, err
}

// needsCaller reports whether a caller could mend an error of packaging: with a name of its own, or with an argument.
func (c *compile) needsCaller(err error) bool {
	if err == nil {
		return false
	}
	failure := catalog.Locate(err, catalog.Position{})
	if slices.Contains([]string{"unknown-constant", "unknown-package", "missing-file", "loop-list"}, failure.Code) {
		return true
	}
	document, err := c.files.template(c.absolute(c.options.Template))
	return err == nil && hasCallAt(document, failure.Position, false)
}

// hasCallAt reports whether a call stands at a place and is or holds a Ref. The snippet is inside such a call if within is set.
func hasCallAt(s *snippet, at catalog.Position, within bool) bool {
	within = within || isCall(s) && (s.Position == at || s.Entries[0].Position == at)
	if _, isRef := refOf(s); isRef && within {
		return true
	}
	return slices.ContainsFunc(s.Items, func(item *snippet) bool { return hasCallAt(item, at, within) }) ||
		slices.ContainsFunc(s.Entries, func(p pair) bool { return hasCallAt(p.Value, at, within) })
}

func newValidation(ctx context.Context, options Options) *compile {
	options.Parameters, options.ParameterFiles, options.StateFile, options.SkipChecks = nil, nil, "", false
	options.LookupEnv = func(name string) (string, bool) { return name, true }
	return newCompile(ctx, options)
}

func (e *evaluator) validate(isModule bool) error {
	e.checking = true
	var faults []error
	declarations := func() error {
		if !isModule { // a module's parameters may have any type, or none
			faults = e.checkDeclarations()
		}
		return nil
	}
	steps := []func() error{e.declareParameters, declarations, e.checkShapes}
	if !waitsForList(e.template.sections) {
		steps = append(steps[:2], e.declareConditions, e.declareResources, e.decideConditions, e.applyRules, func() error {
			faults = append(faults, e.checkEach()...)
			return nil
		})
	}
	err := e.inRoot(steps...)
	return errors.Join(append(faults, err)...)
}

// waitsForList reports whether a snippet has a loop whose items are not written out.
func waitsForList(s *snippet) bool {
	isCall := func(item *snippet) bool { return item.Kind != function.Scalar }
	return slices.ContainsFunc(s.Items, waitsForList) || slices.ContainsFunc(s.Entries, func(p pair) bool {
		if isLoop(p.Key) {
			if l, err := parseLoop(p); err == nil && (l.list.Kind != function.List || slices.ContainsFunc(l.list.Items, isCall)) {
				return true
			}
		}
		return waitsForList(p.Value)
	})
}

func (e *evaluator) checkDeclarations() (faults []error) {
	root := &rootParameters{evaluator: e}
	for number, declared := range e.parameters.declared.pairs {
		err := checkRootType(declared)
		if written := declared.Value.Get("Default"); err == nil && !written.IsNull() {
			if err = root.Check(number, root.read(declared.Key, written)); err != nil {
				// A template may have such a default on purpose, so that a value must be given.
				e.warn(catalog.Errorf(written.Position, "The Default cannot be used: %w", err).WithCode("parameters"))
				continue
			}
		}
		if err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

// checkEach goes on after a resource or an output that is wrong.
func (e *evaluator) checkEach() (faults []error) {
	e.section = "Resources"
	for _, r := range e.resources {
		err := e.state.Interrupted()
		if err != nil {
			return append(faults, err)
		}
		if err = e.checkResource(r); err == nil && r.truth != builtin.False {
			err = e.relate(r)
		}
		if err != nil {
			faults = append(faults, e.state.Trace(catalog.Locate(err, r.Position), r.DeclaredBy))
		}
	}
	e.section = "Outputs"
	outputs, err := e.expand(e.template.section("Outputs"))
	if err != nil {
		return append(faults, err)
	}
	for _, p := range outputs {
		if p.Key == transformKey {
			continue
		}
		if _, err := e.evaluateOutput(p); err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}
