package syntax

// EachChild calls visit for each expression directly inside e, in the order of the source.
func EachChild(e Expr, visit func(Expr)) {
	v := visitor(visit)
	switch e := e.(type) {
	case *Interpolation:
		v.all(e.Parts...)
	case *Heredoc:
		visit(e.Text)
	case *Array:
		v.all(e.Items...)
	case *Hash:
		v.entries(e.Entries)
	case *Access:
		visit(e.Operand)
		v.all(e.Keys...)
	case *Paren:
		visit(e.Inner)
	case *Unary:
		visit(e.Operand)
	case *Binary:
		v.all(e.Left, e.Right)
	case *Relationship:
		v.all(e.Left, e.Right)
	case *Assignment:
		v.all(e.Target, e.Value)
	case *Block:
		v.all(e.Statements...)
	case *If:
		v.all(e.Test, e.Then)
		if e.Else != nil {
			visit(e.Else)
		}
	case *Case:
		visit(e.Test)
		for _, option := range e.Options {
			v.all(option.Values...)
			visit(option.Body)
		}
	case *Selector:
		visit(e.Test)
		v.entries(e.Entries)
	case *Call:
		v.all(e.Args...)
		if e.Lambda != nil {
			visit(e.Lambda)
		}
	case *Resource:
		visit(e.Type)
		for _, body := range e.Bodies {
			visit(body.Title)
			v.attributes(body.Attributes)
		}
	case *Defaults:
		visit(e.Type)
		v.attributes(e.Attributes)
	case *Override:
		visit(e.Target)
		v.attributes(e.Attributes)
	case *Collector:
		v.all(e.Type, e.Query)
		v.attributes(e.Attributes)
	case *Lambda:
		v.routine(&e.Routine, e.ReturnType)
	case *Class:
		v.routine(&e.Routine, nil)
	case *Function:
		v.routine(&e.Routine, e.ReturnType)
	case *Template:
		v.routine(&e.Routine, nil)
	case *Node:
		v.all(e.hosts...)
		v.all(e.parent, e.Body)
	case *TypeAlias:
		visit(e.Type)
	case *TypeMapping:
		v.all(e.Runtime, e.Type)
	case *Render:
		visit(e.Value)
	case *typeDefinition:
		visit(e.body)
	}
}

type visitor func(Expr)

func (v visitor) all(list ...Expr) {
	for _, e := range list {
		if e != nil {
			v(e)
		}
	}
}

func (v visitor) entries(entries []Entry) {
	for i := range entries {
		v.all(entries[i].Key, entries[i].Value)
	}
}

func (v visitor) attributes(attributes []Attribute) {
	for i := range attributes {
		v(attributes[i].Value)
	}
}

func (v visitor) routine(routine *Routine, returnType Expr) {
	for i := range routine.Params {
		v.all(routine.Params[i].Type, routine.Params[i].Default)
	}
	v.all(returnType, routine.Body)
}
