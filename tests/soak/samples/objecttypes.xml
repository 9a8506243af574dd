<objecttypes>
 <objecttype name="sign" color="#a0a0a4"><property name="speed" type="int" default="9"/></objecttype>
</objecttypes>
