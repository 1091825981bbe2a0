package puppet

import (
	"maps"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
)

// scan visits code as if it ran.
func (s *supposition) scan(e syntax.Expr) {
	if s.met++; s.met > maxSupposedNodes {
		return
	}
	switch e := e.(type) {
	case *syntax.Class, *syntax.Node, *syntax.Function:
	case *syntax.Assignment:
		s.scan(e.Value)
		if variable, single := e.Target.(*syntax.Variable); single {
			s.values[variable.Name] = s.guess(e.Value)
		}
	case *syntax.If:
		s.scanIf(e)
	case *syntax.Case:
		s.scanCase(e)
	case *syntax.Resource:
		s.scanDeclaration(e)
	case *syntax.Call:
		s.scanCall(e)
	case *syntax.Lambda:
		inner := s.branch(nil)
		for i := range e.Params {
			inner.values[e.Params[i].Name] = unknownValue()
		}
		inner.scan(e.Body)
	default:
		syntax.EachChild(e, s.scan)
	}
}

func (s *supposition) scanIf(e *syntax.If) {
	tested := s.guess(e.Test)
	taken := e.Else
	if value.Truthy(tested) != e.Negated {
		taken = e.Then
	}
	s.scanBranches([]*syntax.Block{e.Then, e.Else}, taken, isKnown(tested), &lineage.Reason{
		Kind: lineage.ReasonCondition, Text: "besides, " + describeIf(e, value.Truthy(tested)), Code: syntax.Summary(e.Test),
		Position: *e.Test.Pos(),
	})
}

func (s *supposition) scanCase(e *syntax.Case) {
	tested := s.guess(e.Test)
	var taken *syntax.Block
	if option := chooseOption(e, tested, s.guess); option != nil {
		taken = option.Body
	}
	var branches []*syntax.Block
	for i := range e.Options {
		branches = append(branches, e.Options[i].Body)
	}
	s.scanBranches(branches, taken, isKnown(tested), (&lineage.Reason{
		Kind: lineage.ReasonCondition, Text: "besides, the case takes another branch", Code: syntax.Summary(e.Test),
		Position: *e.Test.Pos(),
	}).WithValue(tested))
}

// scanBranches visits all. If the test is decided, only the assignments of the branch that is taken last.
func (s *supposition) scanBranches(branches []*syntax.Block, taken *syntax.Block, decided bool, obstacle *lineage.Reason) {
	assigned := map[string]value.Value{}
	for _, branch := range branches {
		switch {
		case branch == nil:
		case decided && branch != taken:
			s.branch(obstacle).scan(branch)
		default:
			inner := s.branch(nil)
			inner.scan(branch)
			for name, v := range inner.values {
				if other, twice := assigned[name]; twice && !value.Same(other, v) {
					v = unknownValue()
				}
				assigned[name] = v
			}
		}
	}
	maps.Copy(s.values, assigned)
}

func (s *supposition) scanDeclaration(e *syntax.Resource) {
	typeName, isText := value.Text(s.guess(e.Type))
	for i := 0; isText && i < len(e.Bodies); i++ {
		given := map[string]value.Value{}
		for _, attribute := range e.Bodies[i].Attributes {
			given[attribute.Name] = s.guess(attribute.Value)
		}
		s.declare(typeName, s.guess(e.Bodies[i].Title), given, e.Pos())
	}
}

func (s *supposition) scanCall(e *syntax.Call) {
	switch name := plainName(e.Name); {
	case name == "include" || name == "contain" || name == "require":
		for _, argument := range e.Args {
			s.declare("class", s.guess(argument), nil, e.Pos())
		}
	case name == "create_resources" && len(e.Args) > 1:
		typeName, isText := value.Text(s.guess(e.Args[0]))
		if instances, ok := s.guess(e.Args[1]).(*value.Hash); ok && isText {
			titles := value.NewArray(instances.Keys()...)
			s.declare(strings.TrimLeft(typeName, "@"), titles, map[string]value.Value{anyParameter: nil}, e.Pos())
		}
	case name == "each" && e.Lambda != nil && len(e.Args) == 1 && s.scanLoop(s.guess(e.Args[0]), e.Lambda):
	default:
		syntax.EachChild(e, s.scan)
	}
}

// scanLoop visits the block of each once for each member, if there are any that are known.
func (s *supposition) scanLoop(collection value.Value, lambda *syntax.Lambda) bool {
	var runs [][]value.Value
	if array, ok := collection.(*value.Array); ok {
		for i, item := range array.Items {
			switch len(lambda.Params) {
			case 0:
				runs = append(runs, nil)
			case 1:
				runs = append(runs, []value.Value{item})
			default:
				runs = append(runs, []value.Value{value.Int(i), item})
			}
		}
	} else if hash, ok := collection.(*value.Hash); ok && len(lambda.Params) == 2 {
		for _, entry := range hash.Entries() {
			runs = append(runs, []value.Value{entry.Key, entry.Value})
		}
	}
	for _, arguments := range runs {
		inner := s.branch(nil)
		for i, argument := range arguments {
			inner.values[lambda.Params[i].Name] = argument
		}
		inner.scan(lambda.Body)
	}
	return len(runs) > 0
}

// declare notes a declaration if it is the one that is sought, and visits the code that it would run.
func (s *supposition) declare(typeName string, titles value.Value, given map[string]value.Value, at *catalog.Position) {
	for _, title := range value.Flatten(titles) {
		text, isText := value.Text(title)
		if !isText || strings.Contains(typeName, unknownText) {
			continue
		}
		ref := reference(plainName(typeName), text)
		if ref.Type == "Class" {
			ref = reference(ref.Type, plainName(text))
		}
		s.note(ref, at)
		var d *definition // stays nil for what does not exist or does not parse
		switch k, _ := s.c.declarableKind(typeName); {
		case k == s.c.classKind && isKnown(title):
			d, _ = s.c.findDefinition(aClass, plainName(text))
		case k != nil && k.define != nil:
			d = k.define
		case k != nil:
			if name, ok := value.Text(given[k.namevar]); ok {
				s.note(reference(ref.Type, name), at)
			}
		}
		if d == nil || s.c.byID(ref.Type+"["+ref.Title+"]") != nil {
			continue
		}
		inner := s.branch(nil)
		inner.because = []func() *lineage.Reason{func() *lineage.Reason {
			return s.omission("that is in "+supposedID(ref)+", which would be declared here", at)
		}}
		inner.instantiate(d, text, given)
	}
}

// instantiate visits the body of a class or a defined type.
func (s *supposition) instantiate(d *definition, title string, given map[string]value.Value) {
	if d.what == aClass {
		s.visits[d]++
	}
	if s.nesting >= maxSupposedDepth || s.visits[d] > maxSupposedVisits {
		return
	}
	s.nesting++
	defer func() { s.nesting-- }()
	body := &supposition{absence: s.absence, frame: s.frame.global(), values: map[string]value.Value{}, because: s.because}
	if inherited := s.c.classes[d.parent]; inherited != nil {
		body.frame = inherited
	} else if parent, _ := s.c.parentOf(d); parent != nil { // a missing parent has nothing to add
		s.declare("class", value.NewString(parent.name), nil, d.at)
		if inherited := s.classes[parent]; inherited != nil {
			body.frame, body.values = inherited.frame, maps.Clone(inherited.values)
		}
	}
	if d.what == aClass {
		s.classes[d] = body
	}
	body.values["title"], body.values["name"] = value.NewString(title), value.NewString(title)
	body.values["module_name"] = value.NewString(d.module)
	for i := range d.routine.Params {
		body.values[d.routine.Params[i].Name] = body.parameter(d, i, given)
	}
	body.scan(d.routine.Body)
}
