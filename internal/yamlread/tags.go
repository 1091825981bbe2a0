package yamlread

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// tagged resolves a node with a written tag. Psych ignores the tags that it does not know, !!int and !!bool among
// them, and then reads even a quoted scalar as if it were plain.
func (r *resolver) tagged(node *yaml.Node) (value.Value, error) {
	tag, class, _ := strings.Cut(node.Tag, ":")
	if node.Kind == yaml.ScalarNode {
		return r.taggedScalar(node, tag, class)
	}
	switch tag {
	case "!omap", "!!omap":
		if node.Kind == yaml.SequenceNode {
			return r.orderedMap(node)
		}
		class = "Psych::Omap"
	case "!set", "!!set":
		if node.Kind == yaml.MappingNode {
			class = "Psych::Set"
		}
	case "!ruby/object":
		if class = cmp.Or(class, "Object"); class == "Hash" || node.Kind == yaml.SequenceNode {
			class = ""
		}
	case "!ruby/struct":
		class = cmp.Or(class, "Struct")
	case "!ruby/exception":
		class = cmp.Or(class, "Exception")
	case "!ruby/range":
		class = "Range"
	case "!seq", "!map", "!str", "!ruby/array", "!ruby/hash", "!ruby/string", "!ruby/hash-with-ivars", "!ruby/marshalable":
	default:
		class = ""
	}
	content, err := r.untagged(node)
	if err != nil || class == "" {
		return content, err
	}
	return r.object(node, class, content)
}

func (r *resolver) taggedScalar(node *yaml.Node, tag, class string) (value.Value, error) {
	text := value.NewString(node.Value)
	switch tag {
	case "!binary", "!!binary":
		return value.NewBinaryString(rubytext.DecodeBase64(node.Value)), nil
	case "!str", "!!str", "!ruby/string":
		if class == "" {
			return text, nil
		}
		return r.object(node, class, text)
	case "!float", "!!float":
		return r.float(node)
	case "!ruby/sym", "!ruby/symbol":
		return r.symbol(node, node.Value)
	case "!ruby/regexp":
		return r.object(node, "Regexp", text)
	case "!ruby/range":
		return r.object(node, "Range", text)
	case "!ruby/class", "!ruby/module":
		if err := r.permit(node, node.Value); err != nil {
			return nil, err
		}
		return r.revive("Class", text)
	case "!ruby/object":
		if class == "BigDecimal" || class == "DateTime" || class == "Complex" || class == "Rational" {
			return r.object(node, class, text)
		}
	}
	return r.plain(node)
}

func (r *resolver) float(node *yaml.Node) (value.Value, error) {
	v, err := r.plain(node)
	switch v := v.(type) {
	case value.Float:
		return v, nil
	case value.Int:
		return value.Float(v), nil
	case *value.BigInt:
		f, _ := new(big.Float).SetInt(v.Int).Float64()
		return value.Float(f), nil
	case *value.String:
		if f, err := strconv.ParseFloat(v.String(), 64); err == nil && !strings.ContainsAny(v.String(), "nN") {
			return value.Float(f), nil
		}
	}
	return nil, cmp.Or(err, r.fail(node, BadValue, "invalid value for Float(): %q", node.Value))
}

func (r *resolver) orderedMap(node *yaml.Node) (value.Value, error) {
	hash := value.NewHash(len(node.Content))
	for _, pair := range node.Content {
		if len(pair.Content) == 0 {
			return nil, r.fail(pair, BadValue, "an item of an ordered map must be a key with its value")
		}
		key, err := r.resolve(pair.Content[0])
		if err != nil {
			return nil, err
		}
		v, err := r.resolve(pair.Content[len(pair.Content)-1])
		if err != nil {
			return nil, err
		}
		hash.Set(key, v)
	}
	return hash, nil
}

func (r *resolver) permit(node *yaml.Node, class string) error {
	if r.Permits == nil && class == "Symbol" || r.Permits != nil && r.Permits(class) {
		return nil
	}
	return r.fail(node, DisallowedClass, "Tried to load unspecified class: %s", class)
}

func (r *resolver) symbol(node *yaml.Node, name string) (value.Value, error) {
	if len(r.OnlySymbols) > 0 && !slices.Contains(r.OnlySymbols, name) {
		return nil, r.fail(node, DisallowedClass, "Tried to load unspecified class: Symbol")
	}
	return value.Symbol(name), r.permit(node, "Symbol")
}

func (r *resolver) object(node *yaml.Node, class string, content value.Value) (value.Value, error) {
	if err := r.permit(node, class); err != nil {
		return nil, err
	}
	return r.revive(class, content)
}

func (r *resolver) revive(class string, content value.Value) (value.Value, error) {
	if r.Revive == nil {
		return content, nil
	}
	return r.Revive(Object{Class: class, Content: content})
}
