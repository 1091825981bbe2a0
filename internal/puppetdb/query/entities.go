package query

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/purser-iac/purser/internal/suggest"
)

// A kind is the type of a column, which decides what each operator means for it.
type kind int

const (
	text kind = iota
	number
	boolean
	timestamp
	texts    // an array of strings, which equals each of its items
	path     // the keys and indexes that lead to a fact
	anyValue // any JSON, compared whole
	document // JSON that dotted paths lead into
	children // rows of another entity, which can only be shown
)

type entity struct {
	name    string
	columns map[string]kind
	// order has the names of the columns as a row lists them.
	order []string
}

// entities has the columns of each entity that can be answered, as NAME or NAME:KIND.
var entities = sync.OnceValue(func() []*entity {
	return []*entity{
		newEntity("nodes", `deactivated:time latest_report_hash facts_environment cached_catalog_status report_environment
			latest_report_corrective_change:boolean catalog_environment facts_timestamp:time latest_report_noop:boolean
			expired:time latest_report_noop_pending:boolean report_timestamp:time certname catalog_timestamp:time
			latest_report_job_id latest_report_status`),
		newEntity("inventory", "certname timestamp:time environment facts:document trusted:document"),
		newEntity("facts", "certname environment name value:any"),
		newEntity("fact_contents", "certname environment path:path name value:any"),
		newEntity("fact_paths", "name path:path type"),
		newEntity("factsets", "certname environment timestamp:time producer producer_timestamp:time hash facts:children"),
		newEntity("resources", `tags:texts file type title line:number resource environment certname parameters:document
			exported:boolean`),
		newEntity("edges", "certname relationship source_type source_title target_type target_title"),
		newEntity("catalogs", `certname environment version hash transaction_uuid catalog_uuid code_id job_id producer
			producer_timestamp:time resources:children edges:children`),
		newEntity("environments", "name"),
	}
})

func newEntity(name, columns string) *entity {
	kinds := []string{"", "number", "boolean", "time", "texts", "path", "any", "document", "children"}
	e := &entity{name: name, columns: map[string]kind{}}
	for column := range strings.FieldsSeq(columns) {
		column, word, _ := strings.Cut(column, ":")
		e.columns[column], e.order = kind(slices.Index(kinds, word)), append(e.order, column)
	}
	return e
}

// Columns returns the names of the columns of an entity that a [Source] is asked for.
func Columns(entity string) []string {
	e, _ := findEntity(entity)
	return e.order
}

func findEntity(name string) (*entity, error) {
	var names []string
	for _, e := range entities() {
		if e.name == name {
			return e, nil
		}
		names = append(names, e.name)
	}
	return nil, fmt.Errorf("it has no entity '%s', only %s", name, strings.Join(names, ", "))
}

func (e *entity) has(column string) bool {
	_, found := e.columns[column]
	return found
}

func (e *entity) noSuchField(name string) error {
	if nearest := suggest.Nearest(name, e.order); nearest != "" {
		return fmt.Errorf("%s has no field '%s'; did you mean '%s'?", e.name, name, nearest)
	}
	return fmt.Errorf("%s has no field '%s', only %s", e.name, name, strings.Join(e.order, ", "))
}

// link returns the columns of e, and those of another entity, that an implicit subquery joins.
func (e *entity) link(other *entity) (ours, theirs []string, err error) {
	both := func(columns ...string) ([]string, []string, error) { return columns, columns, nil }
	switch pair := e.name + " " + other.name; {
	case pair == "facts fact_contents" || pair == "fact_contents facts":
		return both("certname", "name")
	case pair == "fact_paths facts":
		return both("name")
	case pair == "fact_paths fact_contents":
		return both("path")
	case other.name == "environments" && e.has("environment") && e.name != "inventory":
		return []string{"environment"}, []string{"name"}, nil
	case e.name == "environments" && other.has("environment"):
		return []string{"name"}, []string{"environment"}, nil
	case e.name == "resources" && other.name != "nodes" && other.name != "catalogs":
	case e.has("certname") && other.has("certname"):
		return both("certname")
	}
	return nil, nil, fmt.Errorf("%s has no implicit relationship with %s: use 'in'", e.name, other.name)
}
