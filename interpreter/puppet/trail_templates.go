package puppet

import (
	"regexp"
	"slices"
	"sync"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
)

// erbVariable finds @name, scope['name'] and scope.lookupvar('name').
var erbVariable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\B@|\bscope(?:\[|\.lookupvar\()\s*['"])((?:::)?[a-z_]\w*(?:::\w+)*)`)
})

// noteTemplateReads notes the variables that a call's ERB names, since Ruby reads them without a step.
func (t *trail) noteTemplateReads(s *step) {
	function := s.expr.(*syntax.Call).Name
	if function != "template" && function != "inline_template" {
		return
	}
	seen := map[string]bool{}
	for _, argument := range s.arguments() {
		text, _ := value.Text(argument.value)
		if function == "template" {
			file, _ := s.frame.FindTemplate(text)
			text, _ = s.frame.ReadFile(file) // the call has reported what is wrong with it
		}
		for _, found := range erbVariable().FindAllStringSubmatch(text, -1) {
			name := found[1]
			if v, isSet := s.frame.Variable(name); isSet && v != nil && !seen[name] {
				seen[name] = true
				e := variableNamed(name)
				read := &step{expr: e, frame: s.frame, parent: s, value: v}
				t.noteRead(read, e)
				s.reads = append(s.reads, read)
			}
		}
	}
}

func variableNamed(name string) *syntax.Variable {
	class, leaf, qualified := splitVariable(name)
	e := &syntax.Variable{Name: name, Class: class, Leaf: leaf}
	if class != "" {
		e.Kind = syntax.QualifiedVariable
	} else if qualified {
		e.Kind = syntax.TopVariable
	}
	return e
}

// inputsOfTemplate returns the files that a call renders, with the variables that they read, and then its arguments.
func (a *account) inputsOfTemplate(s *step) (reasons []*lineage.Reason) {
	function, arguments := plainName(s.expr.(*syntax.Call).Name), s.arguments()
	reads := slices.Clone(s.reads)
	eachStep(s.parts[len(arguments):], func(inner *step) {
		// What EPP has in its own block comes from the arguments.
		if e, isVariable := inner.expr.(*syntax.Variable); isVariable && inner.holder != nil {
			if _, outlasts := inner.holder.Own(e.Leaf); outlasts {
				reads = append(reads, inner.withAccesses())
			}
		}
	})
	if function == "inline_epp" || function == "inline_template" {
		return a.inputsOfAll(append(reads, arguments...), nil)
	}
	for i, argument := range arguments {
		name, isText := value.Text(argument.value)
		if !isText || i > 0 && function == "epp" {
			continue
		}
		file, found := s.frame.FindTemplate(name)
		if !found {
			file, _ = s.frame.FindTemplate(name + ".epp")
		}
		reasons = append(reasons, &lineage.Reason{
			Kind: lineage.ReasonCall, Text: "the template " + name + " is rendered", Position: catalog.Position{File: file},
		})
	}
	if len(reasons) > 0 {
		reasons[len(reasons)-1].From = a.inputsOfAll(reads, nil)
	}
	return append(reasons, a.inputsOfAll(arguments, nil)...)
}
