components {
  id: "script"
  component: "/{{id}}_example.script"
}
embedded_components {
  id: "factory"
  type: "factory"
  data: "prototype: \"/{{sample_id}}.go\"\n"
}
