package diff

import (
	"io"

	"github.com/purser-iac/purser/internal/report"
)

// WriteJSON writes the report in its stored format.
func WriteJSON(out io.Writer, r *Report) error {
	encoded, err := report.Marshal(r)
	if err == nil {
		_, err = out.Write(encoded)
	}
	return err
}
