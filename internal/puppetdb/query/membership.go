package query

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
)

// membership plans ["in", FIELDS, ["array", VALUES]] and ["in", FIELDS, SUBQUERY].
func (r *run) membership(e *entity, names, set value.Value) (condition, error) {
	fields, err := e.comparable(oneOrMany(names))
	if err != nil {
		return nil, err
	}
	operator, operands := split(set)
	if operator != "array" {
		inner, err := r.subquery(set)
		if err != nil {
			return nil, err
		}
		return r.among(fields, inner)
	}
	if len(operands) != 1 || jsonb.KindOf(operands[0]) != jsonb.Array || len(fields) != 1 {
		return nil, malformed(set)
	}
	members := tuples{fields: fields, keys: map[string]bool{}}
	for _, item := range oneOrMany(operands[0]) {
		members.add([]value.Value{item})
	}
	return members.holds, nil
}

func (e *entity) comparable(names []value.Value) (fields []field, err error) {
	fields = make([]field, len(names))
	for i, name := range names {
		if fields[i], err = e.field(name); err != nil {
			return nil, err
		}
		if f := fields[i]; f.kind == texts || f.kind == children || f.hasPattern() {
			return nil, fmt.Errorf("the operator in cannot compare the field '%s'", f.name)
		}
	}
	return fields, nil
}

func (r *run) implicitSubquery(e *entity, name string, conditions []value.Value) (condition, error) {
	other, err := findEntity(name)
	if err != nil {
		return nil, err
	}
	ours, theirs, err := e.link(other)
	if err != nil {
		return nil, err
	}
	inner, err := r.selecting(name, value.NewStrings(theirs), conditions)
	if err != nil {
		return nil, err
	}
	fields, err := e.comparable(value.NewStrings(ours).Items)
	if err != nil {
		return nil, err
	}
	return r.among(fields, inner)
}

func (r *run) among(fields []field, inner *selection) (condition, error) {
	if len(inner.outputs) != len(fields) || len(fields) == 0 {
		return nil, fmt.Errorf("the subquery of %s must extract as many fields as 'in' compares: %d", inner.entity.name, len(fields))
	}
	rows, err := r.rows(inner)
	members := tuples{fields: fields, keys: make(map[string]bool, len(rows))}
	tuple := make([]value.Value, len(fields))
	for _, row := range rows {
		for i, out := range inner.outputs {
			tuple[i], _ = row.GetString(out.name)
		}
		members.add(tuple)
	}
	return members.holds, err
}

// tuples are what the fields are sought among.
type tuples struct {
	fields []field
	keys   map[string]bool
	// hasNull makes it unknown whether anything that is not found is among them.
	hasNull bool
}

func (t *tuples) add(tuple []value.Value) {
	if slices.Contains(tuple, nil) {
		t.hasNull = true
	} else {
		t.keys[t.key(tuple)] = true
	}
}

// key is the same for tuples that are equal once each value has the type of its field.
func (t *tuples) key(tuple []value.Value) string {
	var key strings.Builder
	for i, v := range tuple {
		switch t.fields[i].kind {
		case timestamp:
			moment, _ := parseTime(v)
			key.WriteString(strconv.FormatInt(moment.UnixMilli(), 10))
		case text, boolean:
			key.WriteString(jsonb.Text(v))
		default:
			key.WriteString(identity(v))
		}
		key.WriteByte(0)
	}
	return key.String()
}

// identity is the same for equal values.
func identity(v value.Value) string {
	if _, isFloat := v.(value.Float); isFloat {
		return jsonb.Rational(v).RatString()
	}
	return shown(v)
}

func (t *tuples) holds(row Row) (truth, error) {
	tuple := make([]value.Value, len(t.fields))
	for i, f := range t.fields {
		var found bool
		if tuple[i], found = f.get(row); !found && len(t.keys) > 0 {
			return unknown, nil
		}
	}
	if t.keys[t.key(tuple)] {
		return yes, nil
	}
	if t.hasNull {
		return unknown, nil
	}
	return no, nil
}
