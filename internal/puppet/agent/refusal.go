package agent

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/natives"
)

// longestShown is the most bytes of a value that a message quotes.
const longestShown = 200

// refusal words an error of a type's, and places it at the resource, as the agent does.
func refusal(instance *natives.Instance, err error) *catalog.Error {
	resource := instance.Resource
	var about *natives.Refusal
	if !errors.As(err, &about) {
		refused := catalog.Errorf(resource.Position, "Validation of %s failed: %s", resource.ID, reason(resource, err))
		return withSource(refused.WithCode("invalid-resource"), err)
	}
	text := "Parameter " + about.Attribute + " failed on " + resource.ID + ": "
	given := resource.Parameters.Find(about.Attribute)
	if given != nil && !isPassword(about.Attribute) {
		text += "got " + show(given.Value) + ": "
	}
	refused := catalog.Errorf(resource.Position, "%s%s", text, reason(resource, about.Reason)).WithCode("invalid-value")
	if given != nil {
		if at := given.Origin.Place(); !at.IsZero() && (at.File != resource.Position.File || at.Line != resource.Position.Line) {
			refused = refused.WithNote(about.Attribute+" is set here", at)
		}
	}
	return withSource(refused, about.Reason)
}

func isPassword(attribute string) bool { return strings.HasSuffix(attribute, "password") }

// reason returns the text of an error, without its place and without the resource's secrets, which Ruby code may quote.
func reason(resource *catalog.Resource, err error) string {
	var secrets catalog.Secrets
	for _, parameter := range resource.Parameters {
		if _, sensitive := parameter.Value.(*value.Sensitive); sensitive || isPassword(parameter.Name) {
			secrets.AddValue(parameter.Value)
		}
	}
	var placed *catalog.Error
	if errors.As(err, &placed) {
		return secrets.Mask(placed.Text)
	}
	return secrets.Mask(err.Error())
}

// withSource carries over what the type's own error says beside its text.
func withSource(refused *catalog.Error, cause error) *catalog.Error {
	refused.Cause = cause
	var placed *catalog.Error
	if errors.As(cause, &placed) {
		refused.Suggestion = placed.Suggestion
		if !placed.Position.IsZero() {
			refused = refused.WithNote("the type refuses it here", placed.Position)
		}
	}
	return refused
}

// show spells a value for a message, cut short if it is long.
func show(v value.Value) string {
	var out strings.Builder
	writeValue(&out, v)
	text := out.String()
	if len(text) <= longestShown {
		return text
	}
	end := longestShown
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

// writeValue stops once it has written enough, which also bounds its depth.
func writeValue(out *strings.Builder, v value.Value) {
	if out.Len() > longestShown {
		return
	}
	switch v := v.(type) {
	case nil:
		out.WriteString("undef")
	case *value.String:
		out.WriteString(strconv.Quote(v.String()))
	case value.Symbol:
		out.WriteString(string(v))
	case value.Bool:
		out.WriteString(strconv.FormatBool(bool(v)))
	case value.Int:
		out.WriteString(strconv.FormatInt(int64(v), 10))
	case value.Float:
		out.WriteString(strconv.FormatFloat(float64(v), 'f', -1, 64))
	case *value.Sensitive:
		out.WriteString(value.Redacted)
	case *value.Array:
		out.WriteByte('[')
		for i, item := range v.Items {
			if i > 0 {
				out.WriteString(", ")
			}
			writeValue(out, item)
		}
		out.WriteByte(']')
	case *value.Hash:
		out.WriteByte('{')
		for i, entry := range v.Entries() {
			if i > 0 {
				out.WriteString(", ")
			}
			writeValue(out, entry.Key)
			out.WriteString(" => ")
			writeValue(out, entry.Value)
		}
		out.WriteByte('}')
	default:
		out.WriteString(v.TypeName())
	}
}
