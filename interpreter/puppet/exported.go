package puppet

import (
	"cmp"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// An importer is the part of a collector of exported resources that reaches other nodes.
type importer struct {
	// question is nil once it has been asked. Puppet asks in every round, and gets the same answer.
	question value.Value
	at       *catalog.Position
}

func queryTerm(operator string, operands ...value.Value) *value.Array {
	return value.NewArray(append([]value.Value{value.NewString(operator)}, operands...)...)
}

// importer leaves the node's own name out of the question, so that a whole fleet asks the same one.
func (f *frame) importer(k *kind, e *syntax.Collector) (*importer, error) {
	where := queryTerm("and",
		queryTerm("=", value.NewString("type"), value.NewString(k.name)),
		queryTerm("=", value.NewString("exported"), value.Bool(true)))
	if e.Query != nil {
		condition, err := f.remoteQuery(e.Query)
		if err != nil {
			return nil, placed(err, e.Pos())
		}
		where.Append(condition)
	}
	return &importer{queryTerm("from", value.NewString("resources"), where), e.Pos()}, nil
}

// remoteQuery spells a valid query for PuppetDB. Unlike one about the node's own resources, it heeds case and
// does not look inside arrays.
func (f *frame) remoteQuery(e syntax.Expr) (value.Value, error) {
	binary := syntax.Unparen(e).(*syntax.Binary)
	side, operator := f.queryOperand, ""
	switch binary.Op {
	case syntax.OpAnd:
		side, operator = f.remoteQuery, "and"
	case syntax.OpOr:
		side, operator = f.remoteQuery, "or"
	}
	left, err := side(binary.Left)
	if err != nil {
		return nil, err
	}
	right, err := side(binary.Right)
	if err != nil || operator != "" {
		return queryTerm(operator, left, right), err
	}
	comparison, err := remoteComparison(rubytext.ToS(left), right)
	if binary.Op == syntax.OpNotEqual {
		comparison = queryTerm("not", comparison)
	}
	return comparison, err
}

func remoteComparison(name string, wanted value.Value) (value.Value, error) {
	if ref, ok := wanted.(*types.Reference); ok { // Puppet sends it as a hash, which equals no stored reference
		sent := value.NewHash(2)
		sent.SetString("type", value.NewString(ref.Type))
		sent.SetString("title", value.NewString(ref.Title))
		wanted = sent
	}
	switch text, isText := value.Text(wanted); {
	case name == "title":
		return queryTerm("=", value.NewString(name), value.Copy(wanted)), nil
	case name != "tag":
		return queryTerm("=", queryTerm("parameter", value.NewString(name)), value.Copy(wanted)), nil
	case isText:
		return queryTerm("=", value.NewString(name), value.NewString(rubytext.Downcase(text))), nil
	}
	return nil, errorAt(nil, "A collector of exported resources compares a tag with a String, got %s", types.Label(wanted))
}

// An export is a resource that another node offers.
type export struct {
	node, title string
	parameters  *value.Hash
}

// exports returns what the others offer, by node and title. PuppetDB promises no order.
func (c *compiler) exports(question value.Value) ([]export, error) {
	rows, err := c.askPuppetDB(question)
	if err != nil {
		return nil, err
	}
	found := make([]export, 0, rows.Len())
	for _, item := range rows.Items {
		row, _ := item.(*value.Hash)
		row = cmp.Or(row, &value.Hash{})
		node, _ := row.GetString("certname")
		title, _ := row.GetString("title")
		given, _ := row.GetString("parameters")
		parameters, _ := given.(*value.Hash)
		e := export{rubytext.ToS(node), rubytext.ToS(title), cmp.Or(parameters, &value.Hash{})}
		if e.node == "" || e.title == "" {
			return nil, errorAt(nil, "PuppetDB gave an exported resource without a certname or a title").WithCode("puppetdb")
		}
		if e.node != c.node.Name {
			found = append(found, e)
		}
	}
	slices.SortFunc(found, func(a, b export) int { return cmp.Or(cmp.Compare(a.node, b.node), cmp.Compare(a.title, b.title)) })
	return found, nil
}

// importResources declares, where the collector stands, what other nodes export and no other collector has taken.
func (c *collector) importResources() error {
	compiler, question, at := c.frame.c, c.importer.question, c.importer.at
	if c.importer.question = nil; question == nil {
		return nil
	}
	previous, err := compiler.state.Push(&c.frame.Scope)
	if err != nil {
		return placed(err, at)
	}
	defer compiler.state.Pop(previous)
	offered, err := compiler.exports(question)
	for i := 0; i < len(offered) && err == nil; i++ {
		err = cmp.Or(compiler.state.Interrupted(), c.importResource(offered[i]))
	}
	if err != nil {
		return compiler.state.Trace(placed(err, at), c.frame.Resource)
	}
	return nil
}

func (c *collector) importResource(e export) error {
	compiler, at := c.frame.c, c.importer.at
	existing, err := compiler.resolve(&types.Reference{Type: c.kind.name, Title: e.title})
	switch {
	case err != nil:
		return err
	case existing != nil && compiler.exporters[existing] == e.node && existing.Title == e.title:
		return nil
	case existing != nil:
		first := "first declared here"
		if other := compiler.exporters[existing]; other != "" {
			first = "first collected here, from " + other
		}
		return errorAt(at, "A duplicate resource was found while collecting exported resources, with the type and title %s[%s]",
			c.kind.name, e.title).WithCode("duplicate-resource").WithNote("exported by "+e.node, *at).WithNote(first, existing.Position)
	}
	r := c.frame.newResource(c.kind, e.title, at)
	r.Parameters = make(catalog.Parameters, e.parameters.Len())
	for i, entry := range e.parameters.Entries() {
		r.Parameters[i] = catalog.Parameter{
			Name: rubytext.ToS(entry.Key), Value: value.Copy(entry.Value), Origin: catalog.Origin{Kind: catalog.Collected, Position: at},
		}
	}
	if err := c.frame.add(r); err != nil {
		return err
	}
	if compiler.exporters == nil {
		compiler.exporters = map[*resource]string{}
	}
	compiler.exporters[r] = e.node
	c.take(r)
	return nil
}
