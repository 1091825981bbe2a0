package puppet

func dataTypeFunctions() []*Function { return nil }
