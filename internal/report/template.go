package report

import (
	"errors"

	"github.com/purser-iac/purser/catalog"
)

// appendTemplate writes a packaged CloudFormation template. It is deployed as it is, so nothing in it is masked.
func appendTemplate(out []byte, c *catalog.Catalog, format Format) ([]byte, error) {
	if c.Template == nil {
		return nil, errors.New("only CloudFormation has a packaged template")
	}
	plain := &view{catalog: &catalog.Catalog{}}
	if format == TemplateJSON {
		encoder := &jsonEncoder{bytes: out, layout: indented}
		document{encoder, plain}.hash(c.Template, 0)
		return append(encoder.bytes, '\n'), nil
	}
	encoder := newYAMLEncoder()
	document{encoder, plain}.hash(c.Template, 0)
	return encoder.appendTo(out)
}
