package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/puppetdb"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/pql"
	"github.com/purser-iac/purser/internal/report"
)

// A puppetDBAction is what the first operand of the command puppetdb names.
type puppetDBAction struct {
	name, operands string
	least, most    int
	run            func(call *invocation, ctx context.Context, db puppetdb.DB, operands []string) error
}

func puppetDBActions() []puppetDBAction {
	return []puppetDBAction{
		{"nodes", "[CONDITION]", 0, 1, (*invocation).listNodes},
		{"facts", "CERTNAME", 1, 1, (*invocation).showFacts},
		{"resources", "[CONDITION]", 0, 1, (*invocation).listResources},
		{"query", "QUERY", 1, 1, (*invocation).answerQuery},
		{"snapshot", "FILE", 1, 1, (*invocation).takeSnapshot},
		{"add-facts", "PATH…", 1, many, (*invocation).addFacts},
	}
}

func puppetDBCommand() *command {
	return &command{
		name:     "puppetdb",
		summary:  "query PuppetDB or the file that stands in for it, or copy one into a file",
		operands: "ACTION [OPERAND…]", least: 1, most: many,
		about: "The actions are nodes [CONDITION], facts CERTNAME, resources [CONDITION], query QUERY, snapshot FILE\n" +
			"and add-facts PATH…. A CONDITION is what stands between the braces of PQL. TARGET is the working folder.",
		examples: []string{
			`purser puppetdb nodes 'certname ~ "^web"' --puppetdb pdb.json`,
			"purser puppetdb snapshot pdb.json --puppetdb https://puppetdb.example.com:8081",
			"purser puppetdb add-facts facts --puppetdb pdb.json",
		},
		target: func([]string) string { return "." },
		flags: slices.Concat(puppetDBFlags(), []*flag{
			commitFlag(),
			switchFlag("exported", "list only exported resources", func(s *settings) *bool { return &s.stored().onlyExported }),
			switchFlag("json", "list whole rows as JSON", func(s *settings) *bool { return &s.puppetDB.wholeRows }),
		}, logFlags()),
		check: func(s *settings) error {
			_, err := s.puppetDBAction()
			return err
		},
		run: runPuppetDB,
	}
}

func (s *settings) puppetDBAction() (puppetDBAction, error) {
	var names []string
	for _, action := range puppetDBActions() {
		switch n := len(s.operands) - 1; {
		case action.name != s.operands[0]:
			names = append(names, action.name)
		case n < action.least || action.most != many && n > action.most:
			return action, usagef("puppetdb %s takes %s", action.name, action.operands)
		case !s.puppetDB.given():
			return action, usagef("puppetdb %s needs --puppetdb", action.name)
		default:
			return action, nil
		}
	}
	return puppetDBAction{}, usagef("'%s' is not %s%s", s.operands[0], listed(names), didYouMean(s.operands[0], names))
}

func runPuppetDB(ctx context.Context, call *invocation) int {
	action, _ := call.puppetDBAction() // it has been checked
	if call.puppetDB.file != "" {      // to add to a file is to mean to write it
		call.puppetDB.commit = action.name == "add-facts"
	}
	db, err := call.openPuppetDB()
	if err == nil {
		err = action.run(call, ctx, db, call.operands[1:])
	}
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	return statusOK
}

func (call *invocation) listNodes(ctx context.Context, db puppetdb.DB, conditions []string) error {
	return call.listRows(ctx, db, "nodes", conditions, func(cell func(string) string) string { return cell("certname") })
}

func (call *invocation) listResources(ctx context.Context, db puppetdb.DB, conditions []string) error {
	if call.stored().onlyExported {
		conditions = append(conditions, "exported = true")
	}
	return call.listRows(ctx, db, "resources", conditions, func(cell func(string) string) string {
		return cell("certname") + " " + cell("type") + "[" + cell("title") + "]"
	})
}

// listRows prints the rows that meet every condition: whole, or as one line each.
func (call *invocation) listRows(
	ctx context.Context, db puppetdb.DB, entity string, conditions []string, line func(cell func(column string) string) string,
) error {
	where, err := pql.Conditions(conditions)
	if err != nil {
		return usagef("%v", err)
	}
	rows, err := db.Select(ctx, entity, where)
	if err != nil {
		return err
	}
	if call.puppetDB.wholeRows {
		return call.printData(value.NewArray(rows...))
	}
	var out strings.Builder
	for _, row := range rows {
		out.WriteString(report.OneLine(line(func(column string) string {
			v, _ := row.(*value.Hash).GetString(column)
			return jsonb.Text(v)
		})) + "\n")
	}
	return call.printAnswer(out.String())
}

func (call *invocation) showFacts(ctx context.Context, db puppetdb.DB, operands []string) error {
	node, err := db.Facts(ctx, operands[0])
	if err != nil {
		return err
	}
	return call.printData(node.Facts)
}

func (call *invocation) answerQuery(ctx context.Context, db puppetdb.DB, operands []string) error {
	rows, err := db.Query(ctx, value.NewString(operands[0]))
	if err != nil {
		return err
	}
	return call.printData(rows)
}

// printData sorts the keys, so that a server and its snapshot print alike.
func (call *invocation) printData(v value.Value) error {
	compact, err := jsonb.Canonical(v)
	text := jsontext.Value(compact)
	if err := cmp.Or(err, text.Indent(jsontext.WithIndent("  "))); err != nil {
		return err
	}
	return call.printAnswer(string(text) + "\n")
}

func (call *invocation) printAnswer(text string) error {
	if isTerminal(call.stdout) {
		text = report.Printable(text)
	}
	return call.write([]byte(text))
}

func (call *invocation) takeSnapshot(ctx context.Context, db puppetdb.DB, operands []string) error {
	file, err := puppetdb.OpenFile(absolute(call.target, operands[0]), true) // which refuses to replace any other file
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // what is open is only read from
	nodes, err := puppetdb.Snapshot(ctx, db)
	if err == nil {
		err = file.Replace(ctx, nodes)
	}
	if err == nil {
		call.log.Print(report.Subject{}, catalog.Message{
			Level: catalog.LevelNotice, Code: "puppetdb", Text: file.String() + " has a copy of " + report.Counted(len(nodes), "node"),
		})
	}
	return err
}

func (call *invocation) addFacts(ctx context.Context, _ puppetdb.DB, paths []string) error {
	var nodes []*puppetdb.Node
	for _, path := range paths {
		err := eachNodeAt(ctx, absolute(call.target, path), func(node facts.Node) error {
			saved, err := puppetdb.WithFacts(node)
			nodes = append(nodes, saved)
			return err
		})
		if err != nil {
			return err
		}
	}
	return call.saveInPuppetDB(ctx, nodes)
}

// eachNodeAt visits the node of a file of facts, or those of a folder of them.
func eachNodeAt(ctx context.Context, path string, visit func(facts.Node) error) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		node, err := facts.Read(path, "")
		if err == nil && node.Name == facts.DefaultNode { // the facts name no node, so the file does
			node, err = facts.Read(path, strings.TrimSuffix(info.Name(), filepath.Ext(path)))
		}
		if err != nil {
			return err
		}
		return visit(node)
	}
	folder, err := fleet.OpenFolder(path)
	if err != nil {
		return err
	}
	roster, err := fleet.Choose(ctx, fleet.Choice{Source: folder})
	if err != nil {
		return err
	}
	for _, member := range roster.Members {
		node, err := member.Facts(ctx)
		if err == nil {
			err = visit(node)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
