package rubyworker

import (
	"math/big"
	"strconv"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
)

// exactInJSON bounds the integers that survive being read as floats.
const exactInJSON = 1 << 53

func (s *Session) encodeAll(values []ruby.Value) list {
	terms := make(list, len(values))
	for i, v := range values {
		terms[i] = s.encode(v)
	}
	return terms
}

func (s *Session) encode(v ruby.Value) term {
	switch v := v.(type) {
	case nil:
		return nil
	case value.Bool:
		return bool(v)
	case value.Int:
		if -exactInJSON < v && v < exactInJSON {
			return int64(v)
		}
		return list{"integer", strconv.FormatInt(int64(v), 10)}
	case *value.BigInt:
		return list{"integer", v.String()}
	case value.Float:
		return list{"float", strconv.FormatFloat(float64(v), 'g', -1, 64)}
	case value.Symbol:
		return list{":", string(v)}
	case *value.String:
		if v.Frozen() && !v.Binary() && s.byValue[v] == nil && utf8.ValidString(v.String()) {
			return v.String()
		}
	case *regex.Regexp:
		return list{"regexp", s.encode(value.NewFrozenString(v.Source())), int(v.Flags())}
	case *ruby.Range:
		return list{"range", s.encode(v.Begin), s.encode(v.End), v.Exclusive}
	case *types.URI:
		return list{"uri", types.Interpolate(v)}
	case *ruby.Class:
		if v.IsSingleton() {
			return list{"singleton", s.encode(v.Attached())}
		}
	case *ruby.Object:
		if copied := s.encodeLibraryObject(v); copied != nil {
			return copied
		}
	}
	return list{"@", s.twinOf(v).id}
}

// encodeLibraryObject returns a term for an object that each side has a class of its own for, or nil.
func (s *Session) encodeLibraryObject(object *ruby.Object) list {
	for class := object.Class(); class != nil && s.byValue[object] == nil; class = class.Super() {
		switch class.Name() {
		case "URI::Generic":
			return list{"uri", object.String()}
		case "Pathname":
			return list{"pathname", object.String()}
		case "Time":
			parts := list{"time"}
			for _, method := range []string{"to_i", "nsec", "utc_offset", "utc?"} {
				part, _ := s.in.Send(object, method) // none of them fails
				parts = append(parts, s.encode(part))
			}
			return parts
		}
	}
	return nil
}

func (s *Session) decodeAll(terms list) operands {
	values := make(operands, len(terms))
	for i, t := range terms {
		values[i] = s.decode(t)
	}
	return values
}

func (s *Session) decodeClass(terms list, i int) *ruby.Class {
	class, _ := s.decode(item[term](terms, i)).(*ruby.Class)
	return class
}

func (s *Session) decode(t term) ruby.Value {
	switch t := t.(type) {
	case bool:
		return value.Bool(t)
	case float64:
		return value.Int(t)
	case string:
		return value.NewFrozenString(t)
	case []term:
		v, err := s.decodeTagged(t)
		if err != nil {
			_ = s.fail(err)
			return nil
		}
		return v
	}
	return nil
}

func (s *Session) decodeTagged(t list) (ruby.Value, error) {
	switch t.text(0) {
	case "@":
		if known := s.byID[t.number(1)]; known != nil {
			return known.value, nil
		}
	case ":":
		return value.Symbol(t.text(1)), nil
	case "integer":
		if n, ok := new(big.Int).SetString(t.text(1), 10); ok {
			return value.NewInteger(n), nil
		}
	case "float":
		f, err := strconv.ParseFloat(t.text(1), 64)
		return value.Float(f), err
	case "regexp":
		return regex.Compile(s.decodeAll(t).text(1), regex.Flags(t.number(2)))
	case "range":
		ends := s.decodeAll(t)
		return &ruby.Range{Begin: ends.at(1), End: ends.at(2), Exclusive: t.flag(3)}, nil
	case "singleton":
		return s.in.SingletonClass(s.decodeAll(t).at(1))
	case "uri":
		return s.in.Send(s.in.Class("URI"), "parse", value.NewString(t.text(1)))
	case "pathname":
		return s.in.New("Pathname", value.NewString(t.text(1)))
	case "time":
		return s.decodeTime(s.decodeAll(t))
	}
	return nil, errGarbled
}

func (s *Session) decodeTime(parts operands) (ruby.Value, error) {
	moment, err := s.in.Send(s.in.Class("Time"), "at", parts.at(1), parts.at(2), value.Symbol("nsec"))
	switch {
	case err != nil:
		return nil, err
	case value.Truthy(parts.at(4)):
		return s.in.Send(moment, "utc")
	}
	return s.in.Send(moment, "getlocal", parts.at(3))
}

func encodeParameters(parameters []ruby.Parameter) list {
	terms := list{}
	for _, parameter := range parameters {
		terms = append(terms, list{parameter.Kind, parameter.Name})
	}
	return terms
}

func decodeParameters(terms list) []ruby.Parameter {
	parameters := make([]ruby.Parameter, len(terms))
	for i := range terms {
		parameters[i] = ruby.Parameter{Kind: terms.list(i).text(0), Name: terms.list(i).text(1)}
	}
	return parameters
}
