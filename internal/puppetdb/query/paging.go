package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
)

type ordering struct {
	field      field
	descending bool
}

func isPaging(term value.Value) bool {
	operator, _ := split(term)
	return operator == "limit" || operator == "offset" || operator == "order_by"
}

func (s *selection) page(clauses []value.Value) error {
	seen := map[string]bool{}
	for _, clause := range clauses {
		operator, operands := split(clause)
		if !isPaging(clause) || len(operands) != 1 {
			return fmt.Errorf("%s is not a limit, an offset or an order_by", shown(clause))
		}
		if seen[operator] {
			return fmt.Errorf("a query has one %s at most", operator)
		}
		seen[operator] = true
		switch count, isCount := operands[0].(value.Int); {
		case operator == "order_by":
			if err := s.orderBy(oneOrMany(operands[0])); err != nil {
				return err
			}
		case !isCount || count < 0:
			return malformed(clause)
		case operator == "limit":
			s.limit = int(count)
		default:
			s.offset = int(count)
		}
	}
	return nil
}

// orderBy takes FIELD or [FIELD, DIRECTION] for each key.
func (s *selection) orderBy(keys []value.Value) (err error) {
	for _, key := range keys {
		parts, direction := oneOrMany(key), "asc"
		if len(parts) == 2 {
			parts, direction = parts[:1], strings.ToLower(jsonb.Text(parts[1]))
		}
		if len(parts) != 1 || direction != "asc" && direction != "desc" {
			return malformed(key)
		}
		name := jsonb.Text(parts[0])
		by := ordering{field{name: name, column: name}, direction == "desc"} // as it stands in a group's summary
		if !s.isGrouped() {
			if by.field, err = s.entity.field(parts[0]); err != nil {
				return err
			}
		} else if !slices.ContainsFunc(s.outputs, named(name)) {
			return fmt.Errorf("groups cannot be ordered by '%s', which is not extracted", name)
		}
		s.order = append(s.order, by)
	}
	return nil
}

// compare puts what is missing after all else.
func (s *selection) compare(a, b Row) int {
	for _, by := range s.order {
		x, hasX := by.field.get(a)
		y, hasY := by.field.get(b)
		order := int(truthOf(hasY) - truthOf(hasX))
		if hasX && hasY {
			order = jsonb.Compare(x, y)
		}
		if by.descending {
			order = -order
		}
		if order != 0 {
			return order
		}
	}
	return 0
}
