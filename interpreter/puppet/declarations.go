package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/nameset"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// A body is an evaluated body of a resource declaration.
type body struct {
	titles     []value.Value
	parameters catalog.Parameters
}

// declaration evaluates every body before it declares any resource.
func (f *frame) declaration(e *syntax.Resource) (value.Value, error) {
	typeName, err := f.declaredTypeName(e.Type)
	if err != nil {
		return nil, err
	}
	if e.Form == syntax.Exported && f.c.env.options.PuppetDB == nil {
		f.c.warn("no-storeconfigs", e.Pos(), "There is no PuppetDB, so this exported resource reaches no other node")
	}
	k, why := f.c.kinds[typeName], forCode
	if k != nil && k.native != nil {
		why = forResource
	}
	bodies, defaults, err := f.bodies(e, why)
	if err != nil {
		return nil, err
	}
	if k == nil {
		if k, err = f.c.declarableKind(typeName); err != nil {
			return nil, placed(err, e.Pos())
		}
	}
	if k == f.c.classKind && e.Form != syntax.Regular {
		return nil, errorAt(e.Pos(), "Classes are not virtualizable")
	}
	declared := f.c.slabs.resourceLists.Make(len(bodies))
	for _, body := range bodies {
		if len(defaults) > 0 {
			given := body.parameters
			body.parameters = slices.Clone(defaults)
			for _, parameter := range given {
				body.parameters.Set(parameter)
			}
		}
		for i, title := range body.titles {
			own := body.parameters // whose values the resources share, as Puppet's do
			if i < len(body.titles)-1 {
				own = append(f.c.slabs.parameters.Make(len(own)), own...)
			}
			r, err := f.declare(k, e.Form, title, own, e.Pos())
			if err != nil {
				return nil, placed(err, e.Pos())
			}
			declared = f.c.slabs.resourceLists.Append(declared, r)
		}
	}
	if e.Discarded && f.c.trail == nil {
		return nil, nil
	}
	return f.c.typesOf(declared), nil
}

// typesOf returns the value of a declaration.
func (c *compiler) typesOf(declared []*resource) *value.Array {
	items := c.slabs.values.Make(len(declared))
	for _, r := range declared {
		t := c.slabs.declared.New()
		t.Type, t.Title, t.HasTitle = r.Type, r.Title, true
		items = append(items, t)
	}
	return c.slabs.newArray(items)
}

func (f *frame) declaredTypeName(e syntax.Expr) (string, error) {
	operand := e
	switch e := e.(type) {
	case *syntax.Literal:
		if name, ok := value.Text(e.Value); ok && e.Bare {
			return name, nil
		}
	case *syntax.Access:
		operand = e.Operand
	}
	v, err := f.eval(e)
	if err != nil {
		return "", err
	}
	if _, written := operand.(*syntax.TypeName); written {
		if class, ok := v.(*types.Class); ok && class.Name == "" {
			return "class", nil
		}
		if t, ok := v.(*types.Resource); ok && t.Type != "" && !t.HasTitle {
			return t.Type, nil
		}
	}
	return "", illegalResourceType(e, v)
}

func illegalResourceType(e syntax.Expr, v value.Value) error {
	return errorAt(e.Pos(), "Illegal Resource Type expression: expected a type name or an untitled Resource, got %s", described(v))
}

// described names a type by itself, and any other value by its type.
func described(v value.Value) string {
	if t, ok := v.(types.Type); ok {
		return t.String()
	}
	return types.InferGeneralized(v).String()
}

// bodies also returns the parameters of the body whose title is default.
func (f *frame) bodies(e *syntax.Resource, why purpose) (bodies []body, defaults catalog.Parameters, err error) {
	bodies = f.c.slabs.bodies.Make(len(e.Bodies))[:len(e.Bodies)]
	var seen *value.Hash
	for i := range e.Bodies {
		written := &e.Bodies[i]
		titles, err := f.titles(written.Title)
		if err != nil {
			return nil, nil, err
		}
		for _, title := range titles {
			if len(titles) > 1 || len(e.Bodies) > 1 {
				if seen == nil {
					seen = value.NewHash(len(titles))
				}
				if _, twice := seen.Get(title); twice {
					return nil, nil, errorAt(e.Pos(), "The title '%s' has already been used in this resource expression",
						types.Interpolate(title))
				}
				seen.Set(title, nil)
			}
		}
		count := len(titles)
		bodies[i].titles = slices.DeleteFunc(titles, func(title value.Value) bool { return title == value.Default })
		if bodies[i].parameters, err = f.attributes(written.Attributes, catalog.Declared, why); err != nil {
			return nil, nil, err
		}
		if name, twice := repeatedName(written.Attributes, bodies[i].parameters); twice {
			return nil, nil, errorAt(e.Pos(), "The attribute '%s' has already been set", name)
		}
		if len(bodies[i].titles) < count {
			defaults = bodies[i].parameters
		}
	}
	return bodies, defaults, nil
}

// titles returns strings and default.
func (f *frame) titles(e syntax.Expr) ([]value.Value, error) {
	v, err := f.eval(e)
	if err != nil {
		return nil, err
	}
	if v == nil {
		return nil, errorAt(e.Pos(), "Missing title: the title expression resulted in undef")
	}
	titles := f.c.slabs.flattenBriefly(v)
	for i, title := range titles {
		switch text, isText := value.Text(title); {
		case title == nil:
			return nil, errorAt(e.Pos(), "Missing title at index %d: the title expression resulted in undef", i)
		case !isText && title != value.Default:
			return nil, errorAt(e.Pos(), "Illegal title type at index %d: expected String, got %s", i, types.InferGeneralized(title))
		case isText && text == "":
			return nil, errorAt(e.Pos(), "Empty string title at index %d: a title must have a length greater than zero", i)
		}
	}
	return titles, nil
}

// attributes evaluates the attributes of a body, a default, an override or a collector. A name may come twice.
func (f *frame) attributes(written []syntax.Attribute, origin catalog.OriginKind, why purpose) (catalog.Parameters, error) {
	parameters := catalog.Parameters(f.c.slabs.parameters.Make(len(written)))
	for i := range written {
		attribute := &written[i]
		v, err := f.eval(attribute.Value)
		if err != nil {
			return nil, err
		}
		from := catalog.Origin{Kind: origin, Position: attribute.Pos()}
		if attribute.Splat {
			if parameters, err = f.splat(parameters, written[i:], v, from, why); err != nil {
				return nil, placed(err, attribute.Pos())
			}
			continue
		}
		if v, err = f.c.convertResult(attribute.Value, v, why); err != nil {
			return nil, placed(err, attribute.Pos())
		}
		parameters = append(parameters, catalog.Parameter{Name: attribute.Name, Value: v, Origin: from})
	}
	return parameters, nil
}

// splat appends the entries of v, which the first of the remaining attributes has given.
func (f *frame) splat(parameters catalog.Parameters, remaining []syntax.Attribute, v value.Value, from catalog.Origin,
	why purpose,
) (_ catalog.Parameters, err error) {
	hash, isHash := v.(*value.Hash)
	byEntry := isHash && !slices.ContainsFunc(hash.Entries(), hasOddKey) // which spares a copy of the hash itself
	if byEntry {
		value.Bound(v)
	} else {
		if v, err = f.c.convert(v, why); err != nil {
			return nil, err
		}
		if hash, isHash = v.(*value.Hash); !isHash {
			return nil, errorAt(remaining[0].Value.Pos(), "Expected a Hash value after '* =>', got %s", types.InferGeneralized(v))
		}
	}
	parameters = f.c.slabs.parameters.Grow(parameters, hash.Len()+len(remaining)-1)
	for _, entry := range hash.Entries() {
		name, err := attributeName(entry.Key)
		if err == nil && byEntry {
			entry.Value, err = f.c.convertNested(entry.Value, why, 1)
		}
		if err != nil {
			return nil, err
		}
		parameters = append(parameters, catalog.Parameter{Name: name, Value: entry.Value, Origin: from})
	}
	return parameters, nil
}

// repeatedName returns a name that stands twice among the parameters that attributes gave.
func repeatedName(written []syntax.Attribute, parameters catalog.Parameters) (name string, found bool) {
	if len(written) < 2 {
		return "", false
	}
	var seen nameset.Filter
	for i := range parameters {
		name := parameters[i].Name
		if seen.MayHave(name) && parameters[:i].Find(name) != nil {
			return name, true
		}
		seen.Add(name)
	}
	return "", false
}

func (f *frame) defaults(e *syntax.Defaults) (value.Value, error) {
	v, err := f.eval(e.Type)
	if err != nil {
		return nil, err
	}
	t, ok := v.(*types.Resource)
	if !ok || t.Type == "" || t.HasTitle {
		return nil, illegalResourceType(e.Type, v)
	}
	parameters, err := f.attributes(e.Attributes, catalog.ResourceDefault, forCode)
	if err != nil {
		return nil, err
	}
	for _, parameter := range parameters {
		if first := f.setDefault(t.Type, parameter); first != nil {
			return nil, errorAt(parameter.Origin.Position, "Default already defined for %s { %s }; cannot redefine",
				t.Type, parameter.Name).WithNote("first set here", first.Origin.Place())
		}
	}
	return v, nil
}

func (f *frame) setDefault(resourceType string, parameter catalog.Parameter) (existing *catalog.Parameter) {
	f.c.defaulted.Add(resourceType)
	return f.SetDefault(resourceType, parameter)
}
