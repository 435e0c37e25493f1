langcode: de
status: false
id: load_node
tool_id: 'tool_content:entity_load'
description: 'Loads one node.'
---
id: Bad Id
tool_id: 'tool_content:entity_save'
