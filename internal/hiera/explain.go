package hiera

import (
	"fmt"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// KeyOptions are the lookup_options of one key, with how they were found.
type KeyOptions struct {
	// Merge and ConvertTo are nil unless they are set. Position is then the lookup_options that set them.
	Merge, ConvertTo value.Value
	Position         catalog.Position
	// Steps are the places where lookup_options were sought.
	Steps []Step
}

// OptionsOf returns the lookup_options that apply to a key. It reads them anew, so that it can tell every step.
func (h *Hiera) OptionsOf(scope Scope, text string) (options KeyOptions, err error) {
	k, ok := parseKey(text)
	if !ok {
		return options, fmt.Errorf("Syntax error in key: '%s'", text)
	}
	space, err := h.namespace(k.module())
	if err != nil {
		return options, err
	}
	defer func(explain func(Step)) { h.Explain = explain }(h.Explain)
	h.Explain = nil
	s := search{Hiera: h, scope: scope}
	chosen, err := s.optionsFor(space, k)
	if err != nil {
		return options, err
	}
	options.Merge, options.ConvertTo = chosen.merge, chosen.convertTo
	h.Explain = func(step Step) {
		options.Steps = append(options.Steps, step)
		if step.Key == optionsKey && options.Position.IsZero() && step.sets(k, chosen) {
			options.Position = *step.Result.Position
		}
	}
	for _, l := range space.layers {
		if _, err := s.optionsIn(l, false); err != nil {
			return options, err
		}
	}
	return options, nil
}

// sets reports whether the lookup_options that a step found give a key these settings, and they are not empty.
func (step Step) sets(k key, wanted settings) bool {
	found, err := newKeyOptions(step.Result)
	if err != nil || wanted.merge == nil && wanted.convertTo == nil {
		return false
	}
	own, err := found.of(k)
	return err == nil && value.Same(own.merge, wanted.merge) && value.Same(own.convertTo, wanted.convertTo)
}
