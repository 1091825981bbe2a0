package syntax

import (
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// A standing is what an expression is a statement of, which decides what it may define.
type standing uint8

const (
	inFile standing = iota
	inClass
	elsewhere
)

func (c *checker) program(program *Program) {
	if c.options.ModuleFile != "" {
		for _, statement := range program.Body.Statements {
			switch statement.(type) {
			case *Class, *Function, *TypeAlias, *TypeMapping, *typeDefinition:
			default:
				c.fail(statement, "illegal-location",
					"This %s is unacceptable as a top level construct here: a module's file holds only definitions",
					Label(statement))
			}
		}
	}
	c.statements(program.Body, inFile)
}

func (c *checker) statements(body *Block, where standing) {
	c.effects(body)
	for _, statement := range body.Statements {
		switch statement.(type) {
		case *Literal, *Variable:
			c.visit(statement)
		default:
			c.visitAt(statement, where)
		}
	}
}

// definition checks e and all that it holds, if e has parameters or defines something.
func (c *checker) definition(e Expr, where standing) bool {
	switch e := e.(type) {
	case *Lambda:
		c.lambda(e)
	case *Template:
		c.namedParams(e.Params, e)
		c.routine(&e.Routine, elsewhere)
	case *Class:
		c.class(e, where)
	case *Function:
		c.placement(e, where, inFile)
		c.definitionName(e, e.Name)
		c.uniqueParams(e.Params)
		c.visitOptional(e.ReturnType)
		c.routine(&e.Routine, elsewhere)
	case *Node:
		c.node(e, where)
		return false
	case *TypeAlias:
		c.alias(e, where)
		return false
	case *TypeMapping:
		c.mapping(e, where)
		return false
	case *typeDefinition:
		c.fail(e, "unsupported", "A Type Definition is not supported in this version of Puppet: write type Name = …")
	default:
		return false
	}
	return true
}

func (c *checker) visitOptional(e Expr) {
	if e != nil {
		c.visit(e)
	}
}

func (c *checker) placement(e Expr, where, deepest standing) {
	switch {
	case where <= deepest:
	case deepest == inFile:
		c.fail(e, "illegal-location", "A %s may only appear at top level", Label(e))
	default:
		c.fail(e, "illegal-location", "A class, definition or node may only appear at top level or inside another class")
	}
}

func (c *checker) routine(routine *Routine, body standing) {
	inDefault := c.inDefault
	for i := range routine.Params {
		param := &routine.Params[i]
		if !isSegment(param.Name, isLowerOrUnderscore) {
			c.fail(param, "illegal-name", "Illegal %sparameter name '$%s': it starts with a lower-case letter or _, "+
				"and has only letters, digits and _", either(consistsOf(param.Name, isDigit), "numeric ", ""), param.Name)
		}
		c.visitOptional(param.Type)
		c.inDefault = true
		c.visitOptional(param.Default)
		c.inDefault = inDefault
	}
	c.statements(routine.Body, body)
}

func (c *checker) lambda(lambda *Lambda) {
	if lambda.isApplied {
		c.applied(lambda)
		return
	}
	for i := range lambda.Params {
		if param := &lambda.Params[i]; param.Rest && i < len(lambda.Params)-1 {
			c.fail(param, "illegal-parameter", "Parameter $%s captures the rest of the arguments, but is not last",
				param.Name)
		}
	}
	inDefault := c.inDefault
	c.inDefault = false
	c.visitOptional(lambda.ReturnType)
	c.routine(&lambda.Routine, elsewhere)
	c.inDefault = inDefault
}

func (c *checker) class(class *Class, where standing) {
	c.placement(class, where, inClass)
	c.definitionName(class, class.Name)
	c.namedParams(class.Params, class)
	for i := range class.Params {
		param := &class.Params[i]
		if param.Name == "name" || param.Name == "title" {
			c.fail(param, "illegal-parameter", "The parameter $%s redefines a built in parameter of the %s", param.Name,
				Label(class))
		}
		if access, ok := param.Type.(*Access); ok && !class.IsDefine && c.options.Compat != 7 && !c.isLiteralType(access) {
			c.report(catalog.LevelWarning, param, "deprecated", "The parameter '$%s' must have a literal type", param.Name)
		}
	}
	c.lastEffect(class.Body, class)
	if class.IsDefine {
		c.routine(&class.Routine, elsewhere)
	} else {
		c.routine(&class.Routine, inClass)
	}
}

func (c *checker) isLiteralType(access *Access) bool {
	if _, isArray := access.Keys[0].(*Array); access.Constant && !isArray {
		return true // the usual case, without building values
	}
	_, ok := c.literalValue(access)
	return ok
}

// namedParams checks parameters that are given by name.
func (c *checker) namedParams(params []Param, container Expr) {
	for i := range params {
		if param := &params[i]; param.Rest {
			c.fail(param, "illegal-parameter",
				"Parameter $%s captures the rest of the arguments, which is not supported in %s",
				param.Name, aLabel(container))
		}
	}
	c.uniqueParams(params)
}

func (c *checker) uniqueParams(params []Param) {
	seen := make(map[string]struct{}, len(params))
	for i := range params {
		param, known := &params[i], len(seen)
		if seen[param.Name] = struct{}{}; len(seen) == known {
			c.fail(param, "duplicate-parameter", "The parameter '$%s' is declared more than once", param.Name)
		}
	}
}

var reservedNames = [...]string{
	"any", "array", "boolean", "collection", "enum", "float", "hash", "init", "integer", "numeric", "object", "optional",
	"pattern", "regexp", "runtime", "scalar", "semver", "semverrange", "sensitive", "string", "struct", "timespan",
	"timestamp", "tuple", "type", "typeset", "unit", "variant",
}

func (c *checker) definitionName(e Expr, name string) {
	if !isQualified(name, isLower) {
		c.unacceptableName(e, name)
	}
	if file := c.options.ModuleFile; file != "" {
		if namespace, ok := namespaceOf(file); !ok || !strings.HasPrefix(strings.ToLower(name), namespace) {
			c.fail(e, "illegal-location", "Unacceptable location: the name '%s' does not belong in the file '%s'", name,
				file)
		}
	}
	if slices.Contains(reservedNames[:], name) {
		c.fail(e, "reserved-word", "The name '%s' is already defined by Puppet, and cannot be the name of %s", name,
			aLabel(e))
	}
	if name == "plan" {
		c.report(catalog.LevelWarning, e, "deprecated", "Use of future reserved word: 'plan'")
	}
}

func (c *checker) unacceptableName(e Expr, name string) {
	c.fail(e, "illegal-name", "The name '%s' is unacceptable as the name of %s", name, aLabel(e))
}

// namespaceOf returns what the names in a module's file must start with.
func namespaceOf(moduleFile string) (string, bool) {
	parts := strings.Split(strings.ToLower(strings.TrimSuffix(moduleFile, path.Ext(moduleFile))), "/")
	if len(parts) < 3 || !slices.Contains([]string{"manifests", "functions", "types", "plans"}, parts[1]) {
		return "", false
	}
	if len(parts) == 3 && parts[2] == "init" {
		return parts[0], true
	}
	return strings.Join(slices.Delete(parts, 1, 2), "::"), true
}

func (c *checker) node(node *Node, where standing) {
	for _, host := range node.hosts {
		switch host := host.(type) {
		case *Literal:
			name := textOf(host)
			if name != "" && !consistsOf(name, func(c byte) bool { return isWord(c) || c == '-' || c == '.' }) {
				c.fail(host, "illegal-name",
					"The hostname '%s' has illegal characters: use letters, digits, '_', '-' and '.'", name)
			}
		case *Interpolation:
			c.fail(host, "illegal-name", "An interpolated expression is not allowed in the hostname of a node")
		default:
			c.illegal(host, "hostname", node)
		}
	}
	c.placement(node, where, inClass)
	c.lastEffect(node.Body, node)
	if node.parent != nil {
		c.fail(node.parent, "unsupported", "Node inheritance is not supported: a node cannot inherit since Puppet 4")
	}
}

func (c *checker) alias(alias *TypeAlias, where standing) {
	c.placement(alias, where, inFile)
	if !isQualified(alias.Name, isUpper) {
		c.unacceptableName(alias, alias.Name)
	}
	if !isTypeReference(alias.Type) {
		c.illegal(alias.Type, "a type reference", alias)
	}
}

func (c *checker) mapping(mapping *TypeMapping, where standing) {
	c.placement(mapping, where, inClass)
	runtime := mapping.Runtime.(*Access)
	switch byPattern := len(runtime.Keys) == 2 && isReplacement(runtime.Keys[1]); {
	case runtime.Operand.(*TypeName).Name != "Runtime":
		c.fail(mapping, "unsupported",
			"A Type Mapping is not supported for any type but Runtime; a type alias takes no parameters")
	case byPattern && !isReplacement(mapping.Type):
		c.fail(mapping, "illegal-expression", "Illegal type mapping: expected a Tuple[Regexp, String], got %s",
			aLabel(mapping.Type))
	case !byPattern && !isTypeReference(mapping.Type):
		c.fail(mapping, "illegal-expression", "Illegal type mapping: expected a Type, got %s", aLabel(mapping.Type))
	}
}

// isReplacement reports whether e is [/pattern/, 'text'].
func isReplacement(e Expr) bool {
	pair, ok := e.(*Array)
	return ok && len(pair.Items) == 2 && isQuoted[*regex.Regexp](pair.Items[0]) && isQuoted[*value.String](pair.Items[1])
}

func isQuoted[T value.Value](e Expr) bool {
	literal, ok := e.(*Literal)
	if !ok || literal.Bare {
		return false
	}
	_, ok = literal.Value.(T)
	return ok
}
