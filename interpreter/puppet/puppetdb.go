package puppet

import (
	"cmp"
	"context"

	"github.com/purser-iac/purser/catalog/value"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// A PuppetDB tells collectors and the function puppetdb_query about other nodes. Compiles call it side by side.
type PuppetDB interface { //nolint:revive // the product's name
	// Query answers PQL, which is a string, or a query in PuppetDB's AST language, with a hash for each row.
	// The compile does not change the answer, so one may serve many.
	Query(ctx context.Context, query value.Value) (*value.Array, error)
}

const queryFunction = "puppetdb_query"

// newQueryFunction declares the function that only exists where there is a PuppetDB.
func newQueryFunction() *builtin.Function {
	return &builtin.Function{Name: queryFunction, Signatures: []builtin.Signature{{
		Params: []builtin.Param{{Name: "query", Type: "Variant[String[1], Array[Data, 1]]"}},
		Run: func(caller builtin.Context, args []value.Value, _ builtin.Lambda) (value.Value, error) {
			rows, err := caller.(*frame).c.askPuppetDB(args[0])
			if err != nil {
				return nil, err
			}
			return value.Copy(rows), nil
		},
	}}}
}

func (c *compiler) askPuppetDB(query value.Value) (*value.Array, error) {
	rows, err := c.env.options.PuppetDB.Query(c.ctx, query)
	if err != nil {
		return nil, cmp.Or(c.state.Interrupted(), error(errorAt(nil, "%w", err).WithCode("puppetdb")))
	}
	return rows, nil
}
