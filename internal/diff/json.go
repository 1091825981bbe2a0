package diff

import (
	"encoding/json"
	"io"
)

// WriteJSON writes the report in its stored format.
func WriteJSON(out io.Writer, r *Report) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}
